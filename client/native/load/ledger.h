// Checks a crowd's frames for the price of decoding one stream.
//
// A run is a keyframe and the deltas after it. Whoever gets a frame of a run first has it decoded.
// The same bytes from the same keyframe must mean the same, so the rest only have theirs compared.
#pragma once

#include "base/error.h"
#include "stream/frame.h"

#include <stddef.h>
#include <sys/queue.h>

enum {
    LEDGER_MAX_RUN_FRAMES = 900
};

typedef struct Run Run;

// One for each venue. Zeroed, it is empty, and it is again once all its readers have left.
typedef struct Ledger {
    LIST_HEAD(, Run) runs;
    uint64_t decoded_frames;
} Ledger;

// Starts zeroed. Set `stream` to what tells its present stream from any other.
typedef struct LedgerReader {
    uint64_t stream; // Two matches, or two epochs of one, can share a keyframe and then part.
    Run *run;
    int position;
} LedgerReader;

typedef struct FrameFacts {
    int tick;
    int acks[FRAME_MAX_PLAYERS]; // By seat.
} FrameFacts;

// After a failure the reader needs a keyframe.
bool ledger_check(Ledger *ledger, LedgerReader *reader, const uint8_t *packed, size_t size,
                  FrameFacts *facts, Error *error);
void ledger_leave(LedgerReader *reader);
