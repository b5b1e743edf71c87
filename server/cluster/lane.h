// A thread that runs what is posted to it, in order, and one function at intervals.
#pragma once

#include "net/mailbox.h"

typedef struct Lane {
    uv_thread_t thread;
    uv_loop_t loop;
    uv_timer_t timer;
    Mailbox *mailbox;
    MailboxFunction *tick;
    void *context;
} Lane;

// `tick` may be NULL.
void lane_start(Lane *lane, MailboxFunction *tick, void *context, int interval_ms);

// These two do nothing to a zeroed lane. Stopping runs what was posted, and refuses the rest.
void lane_stop(Lane *lane);
void lane_free(Lane *lane);

uint64_t lane_now_ms(void);
