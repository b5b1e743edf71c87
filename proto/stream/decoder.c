#include "stream/decoder.h"

#include "base/memory.h"
#include "stream/bits.h"
#include "stream/history.h"

#include <stdlib.h>

struct FrameDecoder {
    History history;
};

// The readers below return NULL, or what is wrong with the frame.
static const char OUT_OF_RANGE[] = "a value is out of range";

FrameDecoder *frame_decoder_create(void) {
    return memory_alloc(1, sizeof(FrameDecoder));
}

void frame_decoder_destroy(FrameDecoder *decoder) {
    if (decoder) {
        history_free(&decoder->history);
        free(decoder);
    }
}

bool frame_is_keyframe(const uint8_t *packed, size_t size) {
    return size > 0 && packed[0] == PACKED_KEYFRAME;
}

// A code is within ±2³⁰, and what is added to it comes from values that passed this check, so no
// sum overflows on its way here.
static bool in_range(int32_t value) {
    return value >= -FRAME_MAX_VALUE && value <= FRAME_MAX_VALUE;
}

static const char *read_records(BitReader *reader, History *history, Frame *frame) {
    Snapshot *next = history_earlier(history);
    int first = 0;
    for (int list = 0; list < LAYOUT_LISTS; list++) {
        const LayoutList *layout = &LAYOUT[list];
        int count = layout->name ? (int)bits_read_ue(reader) : 1;
        if (count > layout->max_count) {
            return "a list is too long";
        }
        for (int index = 0; index < count; index++) {
            int at = first + index * layout->field_count;
            int32_t values[LAYOUT_MAX_FIELDS];
            history_predict_record(history, list, index, at, values);
            bool differs = bits_read(reader, 1);
            for (int i = 0; i < layout->field_count; i++) {
                values[i] += differs ? bits_to_signed(bits_read_ue(reader)) : 0;
                if (!in_range(values[i])) {
                    return OUT_OF_RANGE;
                }
                next->values[at + i] = values[i];
            }
            layout_set_record(layout, frame, index, values);
        }
        next->counts[list] = count;
        layout_set_count(layout, frame, count);
        first += layout->max_count * layout->field_count;
    }
    return NULL;
}

static int32_t guess(PackedMode mode, const int32_t *change, int grid, int row, int column) {
    if (mode == PACKED_MODE_NONE || (row == 0 && column == 0)) {
        return 0;
    }
    return row == 0 ? change[-1] : column == 0 ? change[-grid] : history_guess(mode, change, grid);
}

// Adds each node's change to `values`, which start as the predictions.
static const char *read_changes(BitReader *reader, int grid, int32_t *values) {
    PackedMode mode = bits_read(reader, PACKED_MODE_BITS);
    unsigned k = bits_read(reader, PACKED_K_BITS);
    if (mode >= PACKED_MODE_COUNT) {
        return "an axis has an unknown mode";
    }
    int32_t changes[FRAME_MAX_NODES];
    for (int row = 0, i = 0; row < grid; row++) {
        for (int column = 0; column < grid; column++, i++) {
            changes[i] = guess(mode, changes + i, grid, row, column) +
                         bits_to_signed(bits_read_rice(reader, k));
            values[i] += changes[i];
            if (!in_range(values[i])) {
                return OUT_OF_RANGE;
            }
        }
    }
    return NULL;
}

static const char *read_water(BitReader *reader, uint32_t count, int32_t *values) {
    uint32_t node = 0;
    for (uint32_t left = bits_read_ue(reader); left > 0; left--, node++) {
        node += bits_read_ue(reader);
        if (node >= count) {
            return "water lies beyond the cloth";
        }
        values[node] += bits_to_signed(bits_read_ue(reader));
        if (!in_range(values[node])) {
            return OUT_OF_RANGE;
        }
    }
    return NULL;
}

static void keep_plane(History *history, int plane, const int32_t *values, int scale,
                       float *reals) {
    int count = history->grid * history->grid;
    memcpy(history_plane_to_write(history, plane), values, count * sizeof *values);
    for (int i = 0; i < count; i++) {
        reals[i] = (float)values[i] / (float)scale;
    }
}

static const char *read_cloth(BitReader *reader, History *history, Frame *frame) {
    int grid = (int)bits_read_ue(reader);
    if (grid != 0 && (grid < FRAME_MIN_GRID || grid > FRAME_MAX_GRID)) {
        return "the grid is not 0 or from 2 to 32";
    }
    history_set_grid(history, grid);
    frame->grid = grid;
    if (grid == 0) {
        return NULL;
    }
    int32_t values[FRAME_MAX_NODES];
    for (int axis = 0; axis < FRAME_AXES; axis++) {
        int order = (int)bits_read(reader, PACKED_ORDER_BITS);
        bool unchanged = order == PACKED_ORDER_UNCHANGED;
        history_predict_plane(history, axis, unchanged ? 1 : order, values);
        const char *fault = unchanged ? NULL : read_changes(reader, grid, values);
        if (fault) {
            return fault;
        }
        keep_plane(history, axis, values, LAYOUT_NODE_SCALE, frame->nodes[axis]);
    }
    history_predict_plane(history, HISTORY_WATER_PLANE, 1, values);
    const char *fault = read_water(reader, grid * grid, values);
    keep_plane(history, HISTORY_WATER_PLANE, values, LAYOUT_WATER_SCALE, frame->water);
    return fault;
}

static const char *read_frame(BitReader *reader, History *history, Frame *frame) {
    uint32_t kind = bits_read(reader, 8);
    if (kind == PACKED_KEYFRAME) {
        history_forget(history);
    } else if (kind != PACKED_DELTA) {
        return "it is neither a keyframe nor a delta";
    } else if (!history->has_frame) {
        return "a delta has no frame before it";
    }
    const char *fault = read_records(reader, history, frame);
    return fault ? fault : read_cloth(reader, history, frame);
}

bool frame_decode(FrameDecoder *decoder, const uint8_t *packed, size_t size, Frame *frame,
                  Error *error) {
    BitReader reader = {.bytes = packed, .size = size};
    const char *fault = read_frame(&reader, &decoder->history, frame);
    if (bits_overran(&reader)) {
        fault = "it is cut short";
    } else if (reader.met_long_code) {
        fault = "a code is too long";
    }
    if (fault) {
        history_forget(&decoder->history);
        return error_set(error, "bad_frame", "bad packed frame: %s", fault);
    }
    history_advance(&decoder->history);
    return true;
}
