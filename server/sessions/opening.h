// Making a session, and giving it to its worker.
#pragma once

#include "sessions/session.h"

// Makes a session and lists it, on the least busy worker. `start`, if
// not NULL, is a checkpoint to begin at. Fails with "server_full", "rate_limited", "draining" or
// "cut_off".
Session *session_create(Hub *hub, const Terms *terms, const MatchSetup *setup, const Buffer *start,
                        Error *error);

// Makes this the session where its crew is, and founds that crew if it is new.
void session_take_in_crew(Session *session);

// Lists a session that is resumed, even on a full server.
bool session_list_resumed(Session *session, Error *error);

typedef struct SessionNames {
    char id[ID_BYTES];
    char code[CODE_BYTES];
} SessionNames;

// Gives a new session to its worker. The caller must not use it again. Nobody should be told its
// names before this, or they could ask another node for them and be refused.
SessionNames session_launch(Session *session);
