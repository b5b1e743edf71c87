// Dates and times as loggers, spreadsheets and people write them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    TIMESTAMP_TEXT_BYTES = 32,
    SECONDS_PER_HOUR = 3600,
    SECONDS_PER_DAY = 24 * SECONDS_PER_HOUR
};

// Matters only for a date such as 04/08/2020, which does not show its order.
typedef enum DateOrder {
    DATE_ORDER_DMY,
    DATE_ORDER_MDY,
    DATE_ORDER_YMD,
    DATE_ORDER_COUNT
} DateOrder;

extern const char *const date_order_names[DATE_ORDER_COUNT];

typedef struct Timestamp {
    int64_t seconds; // Since 1970 on the text's own clock, or in UTC if it gives an offset.
    bool has_clock;
} Timestamp;

bool timestamp_parse(const char *text, DateOrder order, Timestamp *out);

// With a strftime format.
void timestamp_format(int64_t seconds, const char *format, char text[TIMESTAMP_TEXT_BYTES]);
