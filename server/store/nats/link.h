// A connection to NATS, which mends itself for as long as it is open.
#pragma once

#include "base/error.h"
#include "store/nats_config.h"

#include <nats/nats.h>

enum {
    SUBJECT_BYTES = 160
};

// `purpose` names it in NATS's monitoring. Its subscriptions' handlers all run on one thread.
natsConnection *link_open(const NatsConfig *config, const char *purpose, Error *error);
void link_close(natsConnection *link);
