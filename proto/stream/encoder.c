#include "stream/encoder.h"

#include "base/memory.h"
#include "stream/bits.h"
#include "stream/history.h"

#include <stdlib.h>

enum {
    MAX_K = (1 << PACKED_K_BITS) - 1,
    // The best method changes slowly, and looking for it costs as much as the rest of the work.
    FRAMES_A_SEARCH = 7,
    CODES_A_NODE = FRAME_AXES + 2, // Water takes a skip and a change.
    MAX_HEADER_CODES = 64          // Lengths, records' first bits, the grid and the axes' settings.
};

typedef struct Method {
    int order;
    PackedMode mode;
} Method;

struct FrameEncoder {
    History history;
    Method methods[FRAME_AXES];
    unsigned settled_frames; // Those in a row that have had two before them.
    size_t node_bits;
};

FrameEncoder *frame_encoder_create(void) {
    return memory_alloc(1, sizeof(FrameEncoder));
}

void frame_encoder_destroy(FrameEncoder *encoder) {
    if (encoder) {
        history_free(&encoder->history);
        free(encoder);
    }
}

size_t frame_encoder_node_bytes(const FrameEncoder *encoder) {
    return (encoder->node_bits + 7) / 8;
}

static BitWriter write_records(BitWriter writer, History *history, const Frame *frame) {
    Snapshot *next = history_earlier(history);
    int first = 0;
    for (int list = 0; list < LAYOUT_LISTS; list++) {
        const LayoutList *layout = &LAYOUT[list];
        int count = layout_count(layout, frame);
        if (layout->name) {
            bits_write_ue(&writer, count);
        }
        for (int index = 0; index < count; index++) {
            int at = first + index * layout->field_count;
            int32_t predictions[LAYOUT_MAX_FIELDS];
            history_predict_record(history, list, index, at, predictions);
            int32_t *values = next->values + at;
            layout_get_record(layout, frame, index, values);
            bool differs = memcmp(values, predictions, layout->field_count * sizeof *values) != 0;
            bits_write(&writer, differs, 1);
            for (int i = 0; differs && i < layout->field_count; i++) {
                bits_write_ue(&writer, bits_from_signed(values[i] - predictions[i]));
            }
        }
        next->counts[list] = count;
        first += layout->max_count * layout->field_count;
    }
    return writer;
}

static void find_changes(History *history, int axis, int order, const int32_t *values, int count,
                         int32_t *restrict changes) {
    history_predict_plane(history, axis, order, changes);
    for (int i = 0; i < count; i++) {
        changes[i] = values[i] - changes[i];
    }
}

// Returns the codes' sum. It can wrap for absurd values, which only costs bytes.
static uint32_t find_codes(PackedMode mode, const int32_t *changes, int grid,
                           uint32_t *restrict codes) {
    int count = grid * grid;
    if (mode == PACKED_MODE_NONE) {
        for (int i = 0; i < count; i++) {
            codes[i] = bits_from_signed(changes[i]);
        }
    } else {
        memset(codes, 0, count * sizeof *codes);
        // One flat loop vectorises. The first column, which it gets wrong, is put right after.
        for (int i = grid + 1; i < count; i++) {
            codes[i] = bits_from_signed(changes[i] - history_guess(mode, changes + i, grid));
        }
        codes[0] = bits_from_signed(changes[0]);
        for (int i = 1; i < grid; i++) {
            codes[i] = bits_from_signed(changes[i] - changes[i - 1]);
            codes[i * grid] = bits_from_signed(changes[i * grid] - changes[(i - 1) * grid]);
        }
    }
    uint32_t sum = 0;
    for (int i = 0; i < count; i++) {
        sum += codes[i];
    }
    return sum;
}

// Raising k costs a bit a node and saves about half of the zeros.
static unsigned choose_k(uint32_t sum, unsigned count) {
    unsigned k = 0;
    while (k < MAX_K && sum >> (k + 1) > count - count / 4) {
        k++;
    }
    return k;
}

// The method whose codes have the smallest sum, which is all but always the shortest.
static Method choose_method(History *history, int axis, const int32_t *values, int count) {
    Method best = {0};
    uint32_t least_sum = UINT32_MAX;
    for (int order = history->cloth_depth > 0; order <= history->cloth_depth; order++) {
        int32_t changes[FRAME_MAX_NODES];
        find_changes(history, axis, order, values, count, changes);
        for (PackedMode mode = 0; mode < PACKED_MODE_COUNT; mode++) {
            uint32_t codes[FRAME_MAX_NODES];
            uint32_t sum = find_codes(mode, changes, history->grid, codes);
            if (sum < least_sum) {
                least_sum = sum;
                best = (Method){order, mode};
            }
        }
    }
    return best;
}

// Fills `values`, and says whether they differ from `predictions`, which are of order 1.
static bool quantise_plane(History *history, int plane, const float *reals, int scale,
                           int32_t *restrict values, int32_t *predictions) {
    int count = history->grid * history->grid;
    for (int i = 0; i < count; i++) {
        values[i] = layout_quantise(reals[i], scale);
    }
    history_predict_plane(history, plane, 1, predictions);
    return memcmp(values, predictions, count * sizeof *values) != 0;
}

static BitWriter write_axis(BitWriter writer, FrameEncoder *encoder, int axis, const float *reals) {
    History *history = &encoder->history;
    int count = history->grid * history->grid;
    int32_t values[FRAME_MAX_NODES];
    int32_t changes[FRAME_MAX_NODES];
    if (quantise_plane(history, axis, reals, LAYOUT_NODE_SCALE, values, changes)) {
        Method *method = &encoder->methods[axis];
        if (encoder->settled_frames == 0 || encoder->settled_frames % FRAMES_A_SEARCH == 1) {
            *method = choose_method(history, axis, values, count);
        }
        uint32_t codes[FRAME_MAX_NODES];
        find_changes(history, axis, method->order, values, count, changes);
        unsigned k = choose_k(find_codes(method->mode, changes, history->grid, codes), count);
        bits_write(&writer, method->order, PACKED_ORDER_BITS);
        bits_write(&writer, method->mode, PACKED_MODE_BITS);
        bits_write(&writer, k, PACKED_K_BITS);
        for (int i = 0; i < count; i++) {
            bits_write_rice(&writer, codes[i], k);
        }
    } else {
        bits_write(&writer, PACKED_ORDER_UNCHANGED, PACKED_ORDER_BITS);
    }
    memcpy(history_plane_to_write(history, axis), values, count * sizeof *values);
    return writer;
}

static BitWriter write_water(BitWriter writer, History *history, const float *masses) {
    int32_t *values = history_plane_to_write(history, HISTORY_WATER_PLANE);
    int32_t predictions[FRAME_MAX_NODES];
    int differing = 0;
    if (quantise_plane(history, HISTORY_WATER_PLANE, masses, LAYOUT_WATER_SCALE, values,
                       predictions)) {
        for (int i = 0; i < history->grid * history->grid; i++) {
            differing += values[i] != predictions[i];
        }
    }
    bits_write_ue(&writer, differing);
    for (int i = 0, last = -1; differing > 0; i++) {
        if (values[i] != predictions[i]) {
            bits_write_ue(&writer, i - last - 1);
            bits_write_ue(&writer, bits_from_signed(values[i] - predictions[i]));
            last = i;
            differing--;
        }
    }
    return writer;
}

void frame_encode(FrameEncoder *encoder, const Frame *frame, bool keyframe, Buffer *out) {
    History *history = &encoder->history;
    if (keyframe) {
        history_forget(history);
    }
    int grid = layout_grid(frame);
    history_set_grid(history, grid);
    // Each of a cloth's first frames allows a higher order than the one before.
    bool is_young = history->cloth_depth < COUNT_OF(history->snapshots);
    encoder->settled_frames = is_young ? 0 : encoder->settled_frames + 1;

    size_t old_size = out->size;
    size_t most_codes = MAX_HEADER_CODES + LAYOUT_MAX_VALUES + CODES_A_NODE * grid * grid;
    uint8_t *start = buffer_extend(out, most_codes * BITS_MAX_CODE_BYTES + BITS_WRITER_SLACK_BYTES);
    // The writer travels by value, so that the bytes it stores cannot alias its own fields.
    BitWriter writer = {.at = start};
    bits_write(&writer, history->has_frame ? PACKED_DELTA : PACKED_KEYFRAME, 8);
    writer = write_records(writer, history, frame);
    bits_write_ue(&writer, grid);
    encoder->node_bits = 0;
    if (grid > 0) {
        size_t bits_before = bits_written(&writer, start);
        for (int axis = 0; axis < FRAME_AXES; axis++) {
            writer = write_axis(writer, encoder, axis, frame->nodes[axis]);
        }
        encoder->node_bits = bits_written(&writer, start) - bits_before;
        writer = write_water(writer, history, frame->water);
    }
    buffer_truncate(out, old_size + (bits_written(&writer, start) + 7) / 8);
    history_advance(history);
}
