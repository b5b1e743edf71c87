// A command's options as a table, which drives both the parsing and the help.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    OPTIONS_MAX = 48
};

// Set exactly one of the pointers. What it points to is the default, which the help shows unless
// it is NULL, "" or out of range.
typedef struct Option {
    const char *name;  // Without its dashes.
    const char *value; // How the help refers to the value, such as "DIR". NULL for a flag.
    const char *help;

    bool *flag;
    const char **text;
    int *integer;   // From `min` to `max`.
    double *number; // From `min` to `max`.
    int *choice;    // An index into `choices`.
    uint64_t *seed;

    double min, max;
    const char *const *choices;
    int choice_count;
    bool *given; // If not NULL, is set when the option is.
} Option;

typedef struct Usage {
    const char *command; // Such as "hardyards storm check".
    const char *about;
    const Option *options;
    int option_count;
    const char *operand_name; // Such as "FILE", if the command takes one.
    const char **operand;
    bool from_environment; // An option that is not given is looked for in HARDYARDS_<NAME>.
} Usage;

// True if the command should go ahead. Otherwise the help or an error has been printed, and
// `status` is what to exit with.
bool options_parse(const Usage *usage, int argc, char **argv, int *status);
