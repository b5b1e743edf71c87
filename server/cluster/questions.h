// What a request asks of the other nodes, and waits to hear.
#pragma once

#include "cluster/note.h"
#include "sessions/terms.h"

typedef struct Cluster Cluster;

// These two wait for other nodes, so they are not for a thread that ticks or serves.

// Returns once the directory has every session that had begun anywhere when it was called. False if
// a node did not answer, so that its newest sessions may be missing.
bool cluster_catch_up(Cluster *cluster);

// As session_create, on another node that has room. Gives the session's `id` and `code`.
bool cluster_place(Cluster *cluster, const Terms *terms, const MatchSetup *setup,
                   const Buffer *start, Listing *placed, Error *error);

// These two are for the cluster's own thread. Tending gives up on answers that are overdue.
void questions_read_note(Cluster *cluster, uint64_t from, const Note *note);
void questions_tend(Cluster *cluster);
