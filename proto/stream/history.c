#include "stream/history.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void history_forget(History *history) {
    for (int i = 0; i < COUNT_OF(history->snapshots); i++) {
        memset(history->snapshots[i].counts, 0, sizeof history->snapshots[i].counts);
    }
    history->has_frame = false;
    history->cloth_depth = 0;
}

void history_advance(History *history) {
    history->newest = !history->newest;
    history->has_frame = true;
    history->cloth_depth += history->cloth_depth < COUNT_OF(history->snapshots);
}

void history_free(History *history) {
    for (int i = 0; i < COUNT_OF(history->snapshots); i++) {
        free(history->snapshots[i].planes);
    }
}

void history_set_grid(History *history, int grid) {
    if (grid == history->grid) {
        return;
    }
    history->grid = grid;
    history->cloth_depth = 0;
    for (int i = 0; grid > 0 && i < COUNT_OF(history->snapshots); i++) {
        Snapshot *snapshot = &history->snapshots[i];
        snapshot->planes =
            memory_resize(snapshot->planes, (FRAME_AXES + 1) * grid * grid, sizeof(int32_t));
    }
}

void history_predict_record(History *history, int list, int index, int at, int32_t *predictions) {
    const Snapshot *previous = history_previous(history);
    const Snapshot *earlier = history_earlier(history);
    bool has_previous = index < previous->counts[list];
    bool has_both = has_previous && index < earlier->counts[list];
    for (int i = 0; i < LAYOUT[list].field_count; i++) {
        int32_t last = has_previous ? previous->values[at + i] : 0;
        bool extrapolates = has_both && LAYOUT[list].fields[i].order == 2;
        predictions[i] = extrapolates ? 2 * last - earlier->values[at + i] : last;
    }
}

void history_predict_plane(History *history, int plane, int order, int32_t *predictions) {
    int count = history->grid * history->grid;
    const int32_t *previous = history_previous(history)->planes + plane * count;
    const int32_t *earlier = history_earlier(history)->planes + plane * count;
    if (order == 0 || history->cloth_depth == 0) {
        memset(predictions, 0, count * sizeof *predictions);
    } else if (order == 1 || history->cloth_depth == 1) {
        memcpy(predictions, previous, count * sizeof *predictions);
    } else {
        for (int i = 0; i < count; i++) {
            predictions[i] = 2 * previous[i] - earlier[i];
        }
    }
}
