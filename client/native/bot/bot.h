// hardyards-client bot
#pragma once

int bot_command(int argc, char **argv);
