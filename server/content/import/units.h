// Units of wind and rain, and the readings that carry them.
#pragma once

#include <stdbool.h>

typedef enum Quantity {
    QUANTITY_SPEED, // To metres a second.
    QUANTITY_ANGLE, // To degrees.
    QUANTITY_RAIN,  // To millimetres, or millimetres an hour.
} Quantity;

typedef struct Unit {
    const char *name;
    double factor;
    const char *spellings; // In lower-case letters alone, each between spaces.
    Quantity quantity;
    bool per_hour;
} Unit;

#define SPEED_UNIT_NAMES "m/s, km/h, mph, knots or ft/s"
#define RAIN_UNIT_NAMES "mm, in, mm/h or in/h"

// The unit that `text` spells, in any case and with any punctuation, or NULL.
const Unit *unit_named(Quantity quantity, const char *text);

// The last unit named in a heading such as "Wind speed (km/h)" or "windspeedmph", or NULL.
const Unit *unit_in_heading(Quantity quantity, const char *heading);

typedef enum ReadingKind {
    READING_VALUE,
    READING_MISSING,
    READING_UNREADABLE
} ReadingKind;

typedef struct Reading {
    ReadingKind kind;
    double number;
    const Unit *unit; // If the cell gives its own, as in "12 mph".
} Reading;

// Takes decimal commas, compass points, and the usual marks for a missing value.
Reading reading_parse(Quantity quantity, const char *cell);
