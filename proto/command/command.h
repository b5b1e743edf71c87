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

// Runs the command that argv[1] names, or answers --help or --version. It has failed if what it
// printed could not be written.
int command_dispatch(const CommandGroup *group, int argc, char **argv);

// Whose --help a usage error points to. Dispatching and parsing options both set it.
void command_set_name(const char *name);

// Prints the Error and returns the exit status, which is STATUS_USAGE for the code "bad_usage".
int command_fail(const Error *error);
void command_warn(const Error *error, void *unused_context);

// Flushes standard output, and reports each failure once. A closed pipe has the code "no_reader".
bool command_flush(Error *error);
