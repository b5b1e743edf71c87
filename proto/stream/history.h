// The two frames that the next is predicted from, kept alike by the encoder and the decoder.
// Private to this module.
//
// A frame being coded overwrites `earlier` value by value, each after its prediction has been
// taken. history_advance() then makes it `previous`.
#pragma once

#include "stream/layout.h"

enum {
    PACKED_KEYFRAME = 1,
    PACKED_DELTA = 2,
    PACKED_ORDER_UNCHANGED = 3,
    PACKED_ORDER_BITS = 2,
    PACKED_MODE_BITS = 2,
    PACKED_K_BITS = 4,
    HISTORY_WATER_PLANE = FRAME_AXES
};

typedef enum PackedMode {
    PACKED_MODE_NONE,
    PACKED_MODE_MEAN,
    PACKED_MODE_PLANE,
    PACKED_MODE_COUNT
} PackedMode;

typedef struct Snapshot {
    int counts[LAYOUT_LISTS];
    int32_t values[LAYOUT_MAX_VALUES];
    int32_t *planes; // The three axes and the water, of grid × grid values each.
} Snapshot;

// A zeroed History is empty and ready to use.
typedef struct History {
    Snapshot snapshots[2];
    int newest;
    bool has_frame;
    int grid;
    int cloth_depth; // How many of the snapshots hold a cloth of this grid.
} History;

void history_forget(History *history);
void history_advance(History *history);
void history_free(History *history);

// Allocates only when the grid changes.
void history_set_grid(History *history, int grid);

static inline Snapshot *history_previous(History *history) {
    return &history->snapshots[history->newest];
}

static inline Snapshot *history_earlier(History *history) {
    return &history->snapshots[!history->newest];
}

// Predicts record `index` of list `list`, whose values start at `at`.
void history_predict_record(History *history, int list, int index, int at, int32_t *predictions);

// Predicts one axis, or the water.
void history_predict_plane(History *history, int plane, int order, int32_t *predictions);

static inline int32_t *history_plane_to_write(History *history, int plane) {
    return history_earlier(history)->planes + plane * history->grid * history->grid;
}

// The guess at the change of a node that is in neither the first row nor the first column.
static inline int32_t history_guess(PackedMode mode, const int32_t *change, int grid) {
    int32_t sum = change[-1] + change[-grid];
    return mode == PACKED_MODE_MEAN ? sum >> 1 : sum - change[-grid - 1];
}
