#include "content/import/units.h"

#include "base/memory.h"
#include "base/text.h"
#include "sim/maths.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORD_BYTES = 32
};

static const Unit units[] = {
    {"m/s", 1, " ms mps msec meterspersecond metrespersecond ", QUANTITY_SPEED, false},
    {"km/h", 1 / 3.6, " kmh kph kmph kmhr kmperhour ", QUANTITY_SPEED, false},
    {"mph", 0.44704, " mph mih milesperhour ", QUANTITY_SPEED, false},
    {"knots", 1852.0 / 3600, " kn kt kts knot knots ", QUANTITY_SPEED, false},
    {"ft/s", 0.3048, " fts fps ", QUANTITY_SPEED, false},
    {"degrees", 1, " deg degt degrees ", QUANTITY_ANGLE, false},
    {"radians", 180 / PI, " rad radians ", QUANTITY_ANGLE, false},
    {"mm", 1, " mm ", QUANTITY_RAIN, false},
    {"in", 25.4, " in inch inches ", QUANTITY_RAIN, false},
    {"mm/h", 1, " mmh mmhr mmhour mmperhour ", QUANTITY_RAIN, true},
    {"in/h", 25.4, " inh inhr inhour inchh inchhr inchesperhour ", QUANTITY_RAIN, true},
};

// Whether the letters and digits of the text make one of the words in `list`.
static bool is_listed(const char *list, const char *text, size_t size) {
    char word[WORD_BYTES] = " ";
    size_t length = 1;
    for (size_t i = 0; i < size; i++) {
        if (length + 2 == sizeof word) {
            return false;
        }
        if (isalnum((unsigned char)text[i])) {
            word[length++] = (char)tolower(text[i]);
        }
    }
    word[length] = ' ';
    return strstr(list, word) != NULL;
}

static const Unit *unit_spelt(Quantity quantity, const char *text, size_t size) {
    for (int i = 0; i < COUNT_OF(units); i++) {
        if (units[i].quantity == quantity && is_listed(units[i].spellings, text, size)) {
            return &units[i];
        }
    }
    return NULL;
}

const Unit *unit_named(Quantity quantity, const char *text) {
    return unit_spelt(quantity, text, strlen(text));
}

static bool is_word_edge(const char *text, size_t at) {
    return at == 0 || !isalnum((unsigned char)text[at - 1]) || !isalnum((unsigned char)text[at]);
}

const Unit *unit_in_heading(Quantity quantity, const char *heading) {
    for (size_t end = strlen(heading); end > 0; end--) {
        for (size_t start = end > WORD_BYTES ? end - WORD_BYTES : 0; start < end; start++) {
            // "mph" cannot be the end of some other word, as "ms" and "in" can.
            bool stands_out = is_word_edge(heading, start) ||
                              is_listed(" mph kmh kph kmph knots ", heading + start, end - start);
            const Unit *unit = stands_out && is_word_edge(heading, end)
                                   ? unit_spelt(quantity, heading + start, end - start)
                                   : NULL;
            if (unit) {
                return unit;
            }
        }
    }
    return NULL;
}

static Reading read_word(Quantity quantity, const char *cell) {
    static const char *const points[] = {" n north ", " nne ", " ne northeast ", " ene ",
                                         " e east ",  " ese ", " se southeast ", " sse ",
                                         " s south ", " ssw ", " sw southwest ", " wsw ",
                                         " w west ",  " wnw ", " nw northwest ", " nnw "};
    size_t size = strlen(cell);
    for (int i = 0; quantity == QUANTITY_ANGLE && i < COUNT_OF(points); i++) {
        if (is_listed(points[i], cell, size)) {
            return (Reading){READING_VALUE, i * 22.5, unit_named(quantity, "degrees")};
        }
    }
    if (quantity == QUANTITY_SPEED && is_listed(" calm ", cell, size)) {
        return (Reading){READING_VALUE, 0, unit_named(quantity, "m/s")};
    }
    if (quantity == QUANTITY_RAIN && is_listed(" t trace ", cell, size)) {
        return (Reading){READING_VALUE, 0.1, unit_named(quantity, "mm")};
    }
    // The two spaces match a cell with no letters or digits, such as "--".
    const char *blanks = "  m mm na nan null none missing vrb var variable calm ";
    return (Reading){.kind = is_listed(blanks, cell, size) ? READING_MISSING : READING_UNREADABLE};
}

Reading reading_parse(Quantity quantity, const char *cell) {
    char digits[WORD_BYTES];
    text_copy(digits, sizeof digits, cell);
    digits[strspn(digits, "0123456789+-.,eE")] = 0;
    // Nothing read here reaches 1,000, so a comma never separates thousands.
    char *comma = strchr(digits, ',');
    if (comma) {
        *comma = '.';
    }
    char *end = NULL;
    Reading reading = {READING_VALUE, strtod(digits, &end), NULL};
    if (end == digits) {
        return read_word(quantity, cell);
    }
    const char *suffix = cell + (end - digits);
    reading.unit = unit_named(quantity, suffix);
    double size = fabs(reading.number);
    if (!reading.unit && !is_listed("  ", suffix, strlen(suffix))) {
        reading.kind = READING_UNREADABLE;
    } else if (size == 999 || size == 999.9 || size == 9999 || size == 9999.9) {
        reading.kind = READING_MISSING;
    }
    return reading;
}
