// Work on one match's journal, which waits on NATS and so is done by a keeper. Each match has one
// keeper, so its chores never overlap.
#pragma once

#include "cluster/state.h"
#include "store/nats_store.h"

typedef struct Chore Chore;

struct Chore {
    Cluster *cluster;
    bool (*work)(Chore *chore);      // On the keeper's thread. Skipped once the node is retiring.
    void (*follow_up)(Chore *chore); // Back on the cluster's.
    bool succeeded;

    char id[ID_BYTES];
    uint64_t node;
    Handover handover;
    Buffer list; // Freed with the chore.
    uint64_t begun_ms;
};

void chore_start(Cluster *cluster, const char *id, Chore chore);

// Waits for this node's updates to be saved or refused.
bool chore_flush(Cluster *cluster);

// Claims the match if its journal's head is still `head`, and runs it here.
bool chore_claim(const Chore *chore, JournalHead *head, const Handover *handover);
