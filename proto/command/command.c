#include "command/command.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

int command_fail(const Error *error) {
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, error->message);
    return STATUS_FAILED;
}

int command_misused(const char *command, const Error *error) {
    fprintf(stderr, "%s: %s\nTry '%s --help'.\n", command, error->message, command);
    return STATUS_USAGE;
}

void command_warn(const Error *error, void *unused_context) {
    (void)unused_context;
    fprintf(stderr, "%s: warning: %s\n", program_invocation_short_name, error->message);
}

static void print_help(const CommandGroup *group, FILE *stream) {
    fprintf(stream, "Usage: %s COMMAND [options]\n\n%s\n\nCommands:\n", group->name, group->about);
    for (int i = 0; i < group->command_count; i++) {
        fprintf(stream, "  %-9s %s\n", group->commands[i].name, group->commands[i].summary);
    }
    fprintf(
        stream,
        "\n'%s COMMAND --help' lists a command's options, and --version gives the release.\n"
        "The exit status is 0 for success, 1 for bad input or a failed check, 2 for bad usage.\n",
        group->name);
}

int command_dispatch(const CommandGroup *group, int argc, char **argv) {
    if (argc < 2) {
        print_help(group, stderr);
        return STATUS_USAGE;
    }
    const char *word = argv[1];
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_help(group, stdout);
        return STATUS_OK;
    }
    if (strcmp(word, "--version") == 0) {
        printf("%s " HARDYARDS_VERSION "\n", program_invocation_short_name);
        return STATUS_OK;
    }
    for (int i = 0; i < group->command_count; i++) {
        if (strcmp(word, group->commands[i].name) == 0) {
            return group->commands[i].run(argc - 1, argv + 1);
        }
    }
    Error error;
    error_set(&error, "bad_usage", "\"%.60s\" is not a command", word);
    return command_misused(group->name, &error);
}
