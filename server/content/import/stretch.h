// The part of a record that becomes the storm.
#pragma once

#include "content/import/record.h"

#define STRETCH_TIME_FORMAT "%Y-%m-%d %H:%M"

// At least two rows.
typedef struct Stretch {
    const Observation *first, *last;
    const Observation *peak; // The earliest with the strongest wind.
} Stretch;

// The rows between the options' `from` and `to`, or else the windiest run around the peak gust.
// Warns if the peak looks like a sensor's fault.
bool stretch_choose(const Record *record, const ImportOptions *options, Stretch *stretch,
                    Error *error);
