// hardyards-client load
#pragma once

int load_command(int argc, char **argv);
