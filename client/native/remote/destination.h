// What every command is told of the server: its URL, and --ca.
#pragma once

#include "command/options.h"

typedef struct Destination {
    const char *url;
    const char *ca_file; // Authorities to trust instead of the system's, or NULL.
} Destination;

// As options_parse, with those two added to the command's own options.
bool destination_parse(Usage usage, int argc, char **argv, Destination *destination, int *status);
