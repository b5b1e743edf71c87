#include "remote/destination.h"

#include <string.h>

bool destination_parse(Usage usage, int argc, char **argv, Destination *destination, int *status) {
    *destination = (Destination){0};
    Option options[OPTIONS_MAX];
    memcpy(options, usage.options, usage.option_count * sizeof *options);
    options[usage.option_count++] =
        (Option){"ca", "FILE", "Trust the authorities in this PEM file instead of the system's",
                 .text = &destination->ca_file};
    usage.options = options;
    usage.operand_name = "URL";
    usage.operand = &destination->url;
    return options_parse(&usage, argc, argv, status);
}
