// A weather record in SI units and in order of time, whatever its file looked like.
#pragma once

#include "content/import/layout.h"

enum {
    RECORD_MAX_BYTES = 64 * 1024 * 1024,
    RECORD_MAX_LINES = 1000000,
    RECORD_STATION_BYTES = 24
};

// A value that the row lacks is NaN. Each has a speed or a gust.
typedef struct Observation {
    int64_t time;
    int line;
    float speed;
    float gust;
    float bearing;
    float rain;          // Millimetres an hour.
    float reported_rain; // The same, going by the weather codes.
    bool thunder;
} Observation;

typedef struct Record {
    RecordFormat format;
    char station[RECORD_STATION_BYTES];
    Observation *rows;
    int count;
} Record;

// Free the record whether or not this succeeds.
bool record_parse(const void *bytes, size_t size, const ImportOptions *options, Record *record,
                  Error *error);
void record_free(Record *record);

// The greater of its speed and its gust.
float observation_strongest(const Observation *row);
