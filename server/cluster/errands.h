// Questions to other nodes that a request is waiting on: cluster_catch_up and cluster_place.
#pragma once

#include "cluster/state.h"

void errands_read_note(Cluster *cluster, uint64_t from, const Note *note);

// Gives up on those that have waited too long.
void errands_tend(Cluster *cluster);
