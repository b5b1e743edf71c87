// What starting and running a server takes beyond the usual when it is a node of a cluster.
#pragma once

#include "api/server.h"

// Opens the store in NATS, and agrees with the other nodes on the secret of the daily storms.
bool clustering_open_store(Server *server, Error *error);

// Joins the cluster, and keeps up with changes that other nodes make to the blocked names.
bool clustering_join(Server *server, Error *error);
