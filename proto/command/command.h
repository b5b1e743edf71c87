// Subcommands, and how they end.
#pragma once

#include "base/error.h"

enum {
    STATUS_OK = 0,
    STATUS_FAILED = 1, // Bad input, or a failed check.
    STATUS_USAGE = 2
};

typedef struct Command {
    const char *name;
    int (*run)(int argc, char **argv); // argv[0] is the name. Returns the exit status.
    const char *summary;
} Command;

typedef struct CommandGroup {
    const char *name; // Such as "hardyards storm".
    const char *about;
    const Command *commands;
    int command_count;
} CommandGroup;

// Runs the command that argv[1] names, or answers --help or --version.
int command_dispatch(const CommandGroup *group, int argc, char **argv);

// These print to standard error. The first two return the exit status.
int command_fail(const Error *error);
int command_misused(const char *command, const Error *error);
void command_warn(const Error *error, void *unused_context);
