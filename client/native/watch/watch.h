// hardyards-client watch
#pragma once

int watch_command(int argc, char **argv);
