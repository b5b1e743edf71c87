// Where each letter from a host, and each note from a node, goes.
#pragma once

#include "cluster/state.h"

// Takes over the letter's packet.
void post_read_letter(Cluster *cluster, const Letter *letter);
void post_read_note(Cluster *cluster, uint64_t from, const Note *note);
