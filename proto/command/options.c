#include "command/options.h"

#include "base/fields.h"
#include "base/memory.h"
#include "base/text.h"
#include "command/command.h"

#include <ctype.h>
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_OPTION_CODE = 256, // Above every character that getopt can return.
    HELP_INDENT = 28,
    HELP_COLUMNS = 100,
    OPTION_NAME_BYTES = 64
};

// The command line, sorted but not yet checked.
typedef struct Words {
    const char *values[OPTIONS_MAX];
    bool wants_help;
} Words;

static void describe_range(const Option *option, Buffer *out) {
    if (option->integer || option->number) {
        buffer_printf(out, "%.15g to %.15g", option->min, option->max);
    }
    for (int i = 0; i < option->choice_count; i++) {
        buffer_printf(out, "%s%s", i ? ", " : "", option->choices[i]);
    }
}

static void describe_default(const Option *option, Buffer *out) {
    const char *lead = out->size ? "; default" : "default";
    double number = option->integer ? *option->integer : option->number ? *option->number : NAN;
    if (number >= option->min && number <= option->max) {
        buffer_printf(out, "%s %.15g", lead, number);
    } else if (option->text && *option->text && **option->text) {
        buffer_printf(out, "%s %s", lead, *option->text);
    } else if (option->choice && *option->choice >= 0) {
        buffer_printf(out, "%s %s", lead, option->choices[*option->choice]);
    }
}

static void print_wrapped(const char *text, int column) {
    if (column >= HELP_INDENT) {
        putchar('\n');
        column = 0;
    }
    while (*text) {
        int size = (int)strcspn(text, " ");
        if (column + 1 + size > HELP_COLUMNS) {
            putchar('\n');
            column = 0;
        }
        column +=
            printf("%*s%.*s", column < HELP_INDENT ? HELP_INDENT - column : 1, "", size, text);
        text += size + (text[size] == ' ');
    }
    putchar('\n');
}

static void print_help(const Usage *usage) {
    printf("Usage: %s [options]%s%s\n\n%s\n\nOptions:\n", usage->command, usage->operand ? " " : "",
           usage->operand ? usage->operand_name : "", usage->about);
    for (int i = 0; i < usage->option_count; i++) {
        const Option *option = &usage->options[i];
        Buffer notes = {0};
        describe_range(option, &notes);
        describe_default(option, &notes);
        Buffer text = {0};
        buffer_printf(&text, notes.size ? "%s (%s)" : "%s", option->help, buffer_text(&notes));
        print_wrapped(buffer_text(&text),
                      printf("  --%s %s", option->name, option->flag ? "" : option->value));
        buffer_free(&text);
        buffer_free(&notes);
    }
    print_wrapped("Show this help", printf("  -h, --help"));
    if (usage->from_environment) {
        puts("\nEach option can also be set in the environment: --some-name is "
             "HARDYARDS_SOME_NAME.");
    }
}

static bool store_flag(bool *flag, const char *text) {
    const char *const words[] = {"0", "1", "false", "true", "off", "on", "no", "yes"};
    int index = text_find(words, COUNT_OF(words), text);
    *flag = index % 2 == 1;
    return index >= 0;
}

static bool store(const Option *option, const char *text) {
    if (option->text) {
        *option->text = text;
        return true;
    }
    if (option->flag) {
        return store_flag(option->flag, text);
    }
    if (option->seed) {
        return seed_parse(text, option->seed);
    }
    if (option->choice) {
        *option->choice = text_find(option->choices, option->choice_count, text);
        return *option->choice >= 0;
    }
    char *end = NULL;
    double number = strtod(text, &end);
    if (end == text || *end || !(number >= option->min && number <= option->max)) {
        return false;
    }
    if (option->number) {
        *option->number = number;
        return true;
    }
    *option->integer = (int)number;
    return number == *option->integer;
}

static bool refuse_value(const Option *option, const char *source, const char *text, Error *error) {
    const char *kind = option->flag      ? "on or off"
                       : option->seed    ? "a whole number below 2^64"
                       : option->choice  ? "one of "
                       : option->integer ? "a whole number from "
                                         : "a number from ";
    Buffer range = {0};
    describe_range(option, &range);
    error_set(error, "bad_usage", "%s: must be %s%s, not \"%.60s\"", source, kind,
              buffer_text(&range), text);
    buffer_free(&range);
    return false;
}

static bool apply(const Usage *usage, const Option *option, const char *text, Error *error) {
    char source[OPTION_NAME_BYTES];
    snprintf(source, sizeof source, text ? "--%s" : "HARDYARDS_%s", option->name);
    if (!text) {
        for (char *letter = source; *letter; letter++) {
            *letter = *letter == '-' ? '_' : (char)toupper(*letter);
        }
        text = usage->from_environment ? getenv(source) : NULL;
        if (!text || !*text) {
            return true;
        }
    }
    if (option->given) {
        *option->given = true;
    }
    return store(option, text) || refuse_value(option, source, text, error);
}

static bool sort_words(const Usage *usage, int argc, char **argv, Words *words, Error *error) {
    struct option table[OPTIONS_MAX + 2] = {{"help", no_argument, NULL, 'h'}};
    for (int i = 0; i < usage->option_count; i++) {
        const Option *option = &usage->options[i];
        table[i + 1] = (struct option){option->name, option->flag ? no_argument : required_argument,
                                       NULL, FIRST_OPTION_CODE + i};
    }
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, ":h", table, NULL)) != -1;) {
        if (code >= FIRST_OPTION_CODE) {
            words->values[code - FIRST_OPTION_CODE] = optarg ? optarg : "on";
        } else if (code == 'h') {
            words->wants_help = true;
        } else if (optopt >= FIRST_OPTION_CODE) {
            return error_set(error, "bad_usage", "--%s %s",
                             usage->options[optopt - FIRST_OPTION_CODE].name,
                             code == ':' ? "needs a value" : "takes no value");
        } else if (optopt) {
            return error_set(error, "bad_usage", "-%c is not an option", optopt);
        } else {
            return error_set(error, "bad_usage", "%.60s is not an option", argv[optind - 1]);
        }
    }
    return true;
}

static bool take_operand(const Usage *usage, int count, char **operands, Error *error) {
    int wanted = usage->operand ? 1 : 0;
    if (count < wanted) {
        return error_set(error, "bad_usage", "%s is missing", usage->operand_name);
    }
    if (count > wanted) {
        return error_set(error, "bad_usage", "did not expect \"%.60s\"", operands[wanted]);
    }
    if (usage->operand) {
        *usage->operand = operands[0];
    }
    return true;
}

bool options_parse(const Usage *usage, int argc, char **argv, int *status) {
    Words words = {0};
    Error error = {0};
    bool valid = sort_words(usage, argc, argv, &words, &error);
    *status = STATUS_OK;
    if (words.wants_help) {
        print_help(usage);
        return false;
    }
    for (int i = 0; valid && i < usage->option_count; i++) {
        valid = apply(usage, &usage->options[i], words.values[i], &error);
    }
    if (valid && take_operand(usage, argc - optind, argv + optind, &error)) {
        return true;
    }
    *status = command_misused(usage->command, &error);
    return false;
}
