#include "load/ledger.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "stream/decoder.h"

#include <stdlib.h>
#include <string.h>

typedef struct Entry {
    size_t offset, size;
    FrameFacts facts;
} Entry;

struct Run {
    LIST_ENTRY(Run) siblings;
    uint64_t stream;
    int readers;
    FrameDecoder *decoder; // At the last entry.
    Buffer bytes;
    Entry *entries;
    int entry_count;
};

static bool matches(const Run *run, int position, const uint8_t *packed, size_t size) {
    return position < run->entry_count && run->entries[position].size == size &&
           memcmp(run->bytes.data + run->entries[position].offset, packed, size) == 0;
}

static void join_run(Ledger *ledger, LedgerReader *reader, const uint8_t *packed, size_t size) {
    Run *run = LIST_FIRST(&ledger->runs);
    while (run && !(run->stream == reader->stream && matches(run, 0, packed, size))) {
        run = LIST_NEXT(run, siblings);
    }
    if (!run) {
        run = memory_alloc(1, sizeof *run);
        run->stream = reader->stream;
        run->decoder = frame_decoder_create();
        run->entries = memory_alloc(1, sizeof(Entry));
        LIST_INSERT_HEAD(&ledger->runs, run, siblings);
    }
    run->readers++;
    ledger_leave(reader);
    reader->run = run;
}

static bool extend_run(Run *run, const uint8_t *packed, size_t size, Error *error) {
    if (run->entry_count == LEDGER_MAX_RUN_FRAMES) {
        return error_set(error, "bad_frame", "no keyframe in %d frames", LEDGER_MAX_RUN_FRAMES);
    }
    Frame frame;
    if (!frame_decode(run->decoder, packed, size, &frame, error)) {
        return false;
    }
    Entry entry = {run->bytes.size, size, {.tick = frame.tick}};
    for (int seat = 0; seat < FRAME_MAX_PLAYERS; seat++) {
        const FramePlayer *player = frame_player(&frame, seat);
        entry.facts.acks[seat] = player ? player->ack : 0;
    }
    buffer_append(&run->bytes, packed, size);
    run->entries = memory_resize(run->entries, run->entry_count + 1, sizeof entry);
    run->entries[run->entry_count++] = entry;
    return true;
}

bool ledger_check(Ledger *ledger, LedgerReader *reader, const uint8_t *packed, size_t size,
                  FrameFacts *facts, Error *error) {
    if (frame_is_keyframe(packed, size)) {
        join_run(ledger, reader, packed, size);
    }
    Run *run = reader->run;
    if (!run) {
        return error_set(error, "bad_frame", "a delta came with no frame before it");
    }
    bool is_first = reader->position == run->entry_count;
    ledger->decoded_frames += is_first;
    bool valid = is_first ? extend_run(run, packed, size, error)
                          : matches(run, reader->position, packed, size) ||
                                error_set(error, "bad_frame", "two viewers' frames differ");
    if (valid) {
        *facts = run->entries[reader->position++].facts;
    } else {
        ledger_leave(reader);
    }
    return valid;
}

void ledger_leave(LedgerReader *reader) {
    Run *run = reader->run;
    *reader = (LedgerReader){.stream = reader->stream};
    if (!run || --run->readers > 0) {
        return;
    }
    LIST_REMOVE(run, siblings);
    frame_decoder_destroy(run->decoder);
    buffer_free(&run->bytes);
    free(run->entries);
    free(run);
}
