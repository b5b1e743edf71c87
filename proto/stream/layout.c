#include "stream/layout.h"

#include "base/memory.h"

#include <string.h>

// clang-format off
#define REAL(Record, name, scale, order) \
    {#name, offsetof(Record, name), LAYOUT_REAL, order, scale, 0, NULL}
#define WHOLE(Record, name, order) {#name, offsetof(Record, name), LAYOUT_WHOLE, order, 1, 0, NULL}
#define FLAG(Record, name) {#name, offsetof(Record, name), LAYOUT_FLAG, 1, 1, 0, NULL}
#define WORD(Record, name, words) \
    {#name, offsetof(Record, name), LAYOUT_WORD, 1, 1, COUNT_OF(words), words}
#define LIST(name, count, Record, fields, max_count) \
    {#name, fields, COUNT_OF(fields), max_count, offsetof(Frame, count), offsetof(Frame, name), \
     sizeof(Record)}

static const LayoutField TOP_FIELDS[] = {
    WHOLE(Frame, tick, 2),
    WORD(Frame, phase, FRAME_PHASE_NAMES),
    REAL(Frame, wind_x, 10, 1),
    REAL(Frame, wind_y, 10, 1),
    REAL(Frame, wind_z, 10, 1),
    REAL(Frame, wind_speed, 10, 1),
    REAL(Frame, rain, 100, 1),
    REAL(Frame, heat, 100, 1),
    REAL(Frame, sun_x, 1000, 1),
    REAL(Frame, sun_y, 1000, 1),
    REAL(Frame, sun_z, 1000, 1),
    REAL(Frame, slant_x, 100, 1),
    REAL(Frame, slant_z, 100, 1),
    REAL(Frame, shade, 100, 1),
    REAL(Frame, cover, 100, 1),
    REAL(Frame, garden, 10, 1),
    WHOLE(Frame, spares, 1),
    REAL(Frame, pond, 1, 1),
    REAL(Frame, pour, 10, 1),
    WHOLE(Frame, pour_node, 1),
};

static const LayoutField CORNER_FIELDS[] = {
    REAL(FrameCorner, load, 1, 1),
    REAL(FrameCorner, rating, 1, 1),
    FLAG(FrameCorner, broken),
    REAL(FrameCorner, strain, 25, 1),
    REAL(FrameCorner, trim, 1000, 1),
    WHOLE(FrameCorner, anchor, 1),
    WORD(FrameCorner, hardware, FRAME_HARDWARE_NAMES),
};

static const LayoutField PLAYER_FIELDS[] = {
    WHOLE(FramePlayer, seat, 1),
    REAL(FramePlayer, x, 100, 2),
    REAL(FramePlayer, y, 100, 2),
    REAL(FramePlayer, z, 100, 2),
    REAL(FramePlayer, facing, 20, 1),
    WORD(FramePlayer, pose, FRAME_POSE_NAMES),
    REAL(FramePlayer, squeeze, 20, 1),
    WORD(FramePlayer, carrying, FRAME_ITEM_NAMES),
    WORD(FramePlayer, action, FRAME_ACTION_NAMES),
    REAL(FramePlayer, progress, 100, 1),
    WORD(FramePlayer, offer, FRAME_ACTION_NAMES),
    WHOLE(FramePlayer, corner, 1),
    WHOLE(FramePlayer, ack, 1),
};

static const LayoutField DEBRIS_FIELDS[] = {
    WHOLE(FrameDebris, id, 1),
    WORD(FrameDebris, kind, FRAME_DEBRIS_NAMES),
    REAL(FrameDebris, x, 100, 2),
    REAL(FrameDebris, y, 100, 2),
    REAL(FrameDebris, z, 100, 2),
    REAL(FrameDebris, radius, 100, 1),
    REAL(FrameDebris, spin, 20, 2),
    REAL(FrameDebris, compression, 1000, 1),
    REAL(FrameDebris, squeeze, 100, 1),
};

static const LayoutField TREE_FIELDS[] = {
    REAL(FrameTree, lean_x, 1000, 1),
    REAL(FrameTree, lean_z, 1000, 1),
};
// clang-format on

const LayoutList LAYOUT[] = {
    {.fields = TOP_FIELDS, .field_count = COUNT_OF(TOP_FIELDS), .max_count = 1},
    LIST(corners, corner_count, FrameCorner, CORNER_FIELDS, FRAME_CORNERS),
    LIST(players, player_count, FramePlayer, PLAYER_FIELDS, FRAME_MAX_PLAYERS),
    LIST(debris, debris_count, FrameDebris, DEBRIS_FIELDS, FRAME_MAX_DEBRIS),
    LIST(trees, tree_count, FrameTree, TREE_FIELDS, FRAME_MAX_TREES),
};

_Static_assert(COUNT_OF(TOP_FIELDS) == LAYOUT_MAX_FIELDS, "The top-level record is the longest");
_Static_assert(COUNT_OF(TOP_FIELDS) + FRAME_CORNERS * COUNT_OF(CORNER_FIELDS) +
                       FRAME_MAX_PLAYERS * COUNT_OF(PLAYER_FIELDS) +
                       FRAME_MAX_DEBRIS * COUNT_OF(DEBRIS_FIELDS) +
                       FRAME_MAX_TREES * COUNT_OF(TREE_FIELDS) ==
                   LAYOUT_MAX_VALUES,
               "A full frame's records fill the history exactly");
_Static_assert(sizeof(FramePhase) == sizeof(int32_t), "Enumerations are copied as int32_t");

static int32_t clamp(int32_t value, int32_t min, int32_t max) {
    return value < min ? min : value > max ? max : value;
}

static int32_t load_whole(const char *place) {
    int32_t value;
    memcpy(&value, place, sizeof value);
    return value;
}

int layout_count(const LayoutList *list, const Frame *frame) {
    if (!list->name) {
        return 1;
    }
    return clamp(load_whole((const char *)frame + list->count_offset), 0, list->max_count);
}

int layout_grid(const Frame *frame) {
    return frame->grid < FRAME_MIN_GRID ? 0 : clamp(frame->grid, 0, FRAME_MAX_GRID);
}

void layout_set_count(const LayoutList *list, Frame *frame, int count) {
    if (list->name) {
        memcpy((char *)frame + list->count_offset, &count, sizeof count);
    }
}

// A word from a later release reads as the first one.
static int32_t known_word(const LayoutField *field, int32_t value) {
    return value >= 0 && value < field->word_count ? value : 0;
}

void layout_get_record(const LayoutList *list, const Frame *frame, int index, int32_t *values) {
    const char *record = (const char *)frame + list->records_offset + index * list->record_size;
    for (int i = 0; i < list->field_count; i++) {
        const LayoutField *field = &list->fields[i];
        const char *place = record + field->offset;
        if (field->type == LAYOUT_REAL) {
            values[i] = layout_quantise(*(const float *)place, field->scale);
        } else if (field->type == LAYOUT_WHOLE) {
            values[i] = clamp(load_whole(place), -FRAME_MAX_VALUE, FRAME_MAX_VALUE);
        } else if (field->type == LAYOUT_WORD) {
            values[i] = known_word(field, load_whole(place));
        } else {
            values[i] = *(const bool *)place;
        }
    }
}

void layout_set_record(const LayoutList *list, Frame *frame, int index, const int32_t *values) {
    char *record = (char *)frame + list->records_offset + index * list->record_size;
    for (int i = 0; i < list->field_count; i++) {
        const LayoutField *field = &list->fields[i];
        char *place = record + field->offset;
        if (field->type == LAYOUT_REAL) {
            *(float *)place = (float)values[i] / (float)field->scale;
        } else if (field->type == LAYOUT_FLAG) {
            *(bool *)place = values[i] != 0;
        } else {
            int32_t value = field->type == LAYOUT_WORD ? known_word(field, values[i]) : values[i];
            memcpy(place, &value, sizeof value);
        }
    }
}
