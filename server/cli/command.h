// The subcommands of hardyards.
#pragma once

#include "command/command.h"
#include "command/options.h"

int backup_command(int argc, char **argv);
int balance_command(int argc, char **argv);
int migrate_command(int argc, char **argv);
int replay_command(int argc, char **argv);
int serve_command(int argc, char **argv);
int sim_command(int argc, char **argv);
int storm_command(int argc, char **argv);
int storm_import_command(int argc, char **argv);
int storm_show_command(int argc, char **argv);

// The kernel that HARDYARDS_SIMD names, or else the widest.
const struct Kernel *command_kernel(Error *error);
