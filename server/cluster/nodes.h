// The other nodes, and the channel to each. Heartbeats introduce them; only the end of its lease,
// or its own farewell, removes one.
#pragma once

#include "cluster/state.h"

bool nodes_listen(Cluster *cluster, Error *error);
void nodes_stop_listening(Cluster *cluster);
void nodes_send_heartbeat(Cluster *cluster, bool is_farewell);

// Keeps the channels moving, and has the leases of silent nodes looked at.
void nodes_tend(Cluster *cluster);
void nodes_forget_all(Cluster *cluster);

Node *nodes_find(const Cluster *cluster, uint64_t name);
bool node_is_answering(const Node *node);

// Whether sessions under these rules may go to it, room apart.
bool node_is_host(const Node *node, int rules);

// The least busy host that has room, which is counted as having one more. NULL if there is none.
Node *nodes_reserve(Cluster *cluster);

// A note to this node itself is read at once. One to a node that has gone is dropped.
void nodes_send(Cluster *cluster, uint64_t name, Note note);
void nodes_send_to_all(Cluster *cluster, Note note);
void nodes_flush(Cluster *cluster);
