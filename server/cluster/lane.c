#include "cluster/lane.h"

#include <stdlib.h>

static void on_timer(uv_timer_t *timer) {
    Lane *lane = timer->data;
    lane->tick(lane->context);
}

static void run(void *argument) {
    Lane *lane = argument;
    pthread_setname_np(pthread_self(), "cluster");
    uv_run(&lane->loop, UV_RUN_DEFAULT);
}

void lane_start(Lane *lane, MailboxFunction *tick, void *context, int interval_ms) {
    uv_loop_init(&lane->loop);
    uv_timer_init(&lane->loop, &lane->timer);
    lane->timer.data = lane;
    lane->mailbox = mailbox_create(&lane->loop);
    lane->tick = tick;
    lane->context = context;
    if (tick) {
        uv_timer_start(&lane->timer, on_timer, 0, interval_ms);
    }
    if (uv_thread_create(&lane->thread, run, lane) != 0) {
        abort(); // Out of memory or of threads, before anything has been served.
    }
}

static void on_stop(void *argument) {
    Lane *lane = argument;
    uv_close((uv_handle_t *)&lane->timer, NULL);
    mailbox_close(lane->mailbox);
}

void lane_stop(Lane *lane) {
    if (lane->mailbox && mailbox_post(lane->mailbox, on_stop, lane)) {
        uv_thread_join(&lane->thread);
    }
}

void lane_free(Lane *lane) {
    if (lane->mailbox) {
        mailbox_free(lane->mailbox);
        uv_loop_close(&lane->loop);
    }
}

uint64_t lane_now_ms(void) {
    return uv_hrtime() / 1000000;
}
