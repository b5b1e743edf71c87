// The one table of a frame's fields, and their conversion to and from whole numbers.
// Private to this module.
#pragma once

#include "stream/frame.h"

#include <stddef.h>

enum {
    LAYOUT_LISTS = 5,        // The top-level record counts as a list of one.
    LAYOUT_MAX_FIELDS = 20,  // In one record.
    LAYOUT_MAX_VALUES = 256, // In all the records of a full frame.
    LAYOUT_NODE_SCALE = 256,
    LAYOUT_WATER_SCALE = 8
};

typedef enum LayoutType {
    LAYOUT_REAL,
    LAYOUT_WHOLE,
    LAYOUT_FLAG,
    LAYOUT_WORD
} LayoutType;

typedef struct LayoutField {
    const char *name;
    size_t offset;
    LayoutType type;
    int order;
    int scale;
    int word_count;
    const char *const *words;
} LayoutField;

typedef struct LayoutList {
    const char *name; // NULL for the top-level record, which has no count either.
    const LayoutField *fields;
    int field_count;
    int max_count;
    size_t count_offset, records_offset, record_size;
} LayoutList;

extern const LayoutList LAYOUT[LAYOUT_LISTS];

// These two clamp what they read to what a packed frame can carry.
int layout_count(const LayoutList *list, const Frame *frame);
int layout_grid(const Frame *frame);

void layout_set_count(const LayoutList *list, Frame *frame, int count);
void layout_get_record(const LayoutList *list, const Frame *frame, int index, int32_t *values);
void layout_set_record(const LayoutList *list, Frame *frame, int index, const int32_t *values);

// Rounds halves away from zero, and turns NaN into 0. Written so that loops over it vectorise.
static inline int32_t layout_quantise(float value, int scale) {
    float scaled = __builtin_isnan(value) ? 0 : value * (float)scale;
    scaled = scaled < FRAME_MAX_VALUE ? scaled : FRAME_MAX_VALUE;
    scaled = scaled > -FRAME_MAX_VALUE ? scaled : -FRAME_MAX_VALUE;
    int32_t whole = (int32_t)scaled;
    return whole + (int32_t)(2 * (scaled - (float)whole));
}
