// The real host, with a made-up clock and no network. Its players walk in circles as those of
// `hardyards-client load` do, and bots fill the other seats.
#pragma once

#include "sessions/session.h"

// Where sessions are left waiting, with nobody moving.
typedef enum Idling {
    IDLING_NOWHERE,
    IDLING_IN_LOBBY,
    IDLING_IN_PREP,
    IDLING_IN_RESULTS,
    IDLING_COUNT
} Idling;

typedef struct StageSetup {
    const char *request_file; // A body for POST /v1/sessions, or NULL.
    const char *storm;        // These two, unless NULL, replace what it asks for.
    const char *yard;
    const char *data_folder; // NULL to store nothing.
    int sessions;
    int players;      // In each.
    int idling;       // An Idling.
    bool full_length; // With the whole of the prep and the hot spell before the storm.

    // If not NULL, is given each packet that a player is sent.
    void (*overhear)(const Packet *packet, const Match *match);
} StageSetup;

typedef struct Stage Stage;

Stage *stage_open(const StageSetup *setup, Error *error);

// Returns how many matches it stepped.
int stage_tick(Stage *stage);

// All that its players have been sent.
int64_t stage_bytes(const Stage *stage);

const Session *stage_session(const Stage *stage, int index);

// With a data folder, matches that have not ended are left there to be resumed.
void stage_close(Stage *stage);
