// A thread that runs what is posted to it, in order, and one function at intervals.
#pragma once

#include "net/mailbox.h"

typedef struct Strand {
    uv_thread_t thread;
    uv_loop_t loop;
    uv_timer_t timer;
    Mailbox *mailbox;
    MailboxFunction *tick;
    void *context;
} Strand;

// `tick` may be NULL.
void strand_start(Strand *strand, MailboxFunction *tick, void *context, int interval_ms);

// These two do nothing to a zeroed strand. Stopping runs what was posted, and refuses the rest.
void strand_stop(Strand *strand);
void strand_free(Strand *strand);
