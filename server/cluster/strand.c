#include "cluster/strand.h"

#include <stdlib.h>

static void on_timer(uv_timer_t *timer) {
    Strand *strand = timer->data;
    strand->tick(strand->context);
}

static void run(void *argument) {
    Strand *strand = argument;
    pthread_setname_np(pthread_self(), "cluster");
    uv_run(&strand->loop, UV_RUN_DEFAULT);
}

void strand_start(Strand *strand, MailboxFunction *tick, void *context, int interval_ms) {
    uv_loop_init(&strand->loop);
    uv_timer_init(&strand->loop, &strand->timer);
    strand->timer.data = strand;
    strand->mailbox = mailbox_create(&strand->loop);
    strand->tick = tick;
    strand->context = context;
    if (tick) {
        uv_timer_start(&strand->timer, on_timer, 0, interval_ms);
    }
    if (uv_thread_create(&strand->thread, run, strand) != 0) {
        abort(); // Out of memory or of threads, before anything has been served.
    }
}

static void on_stop(void *argument) {
    Strand *strand = argument;
    uv_close((uv_handle_t *)&strand->timer, NULL);
    mailbox_close(strand->mailbox);
}

void strand_stop(Strand *strand) {
    if (strand->mailbox && mailbox_post(strand->mailbox, on_stop, strand)) {
        uv_thread_join(&strand->thread);
    }
}

void strand_free(Strand *strand) {
    if (strand->mailbox) {
        mailbox_free(strand->mailbox);
        uv_loop_close(&strand->loop);
    }
}
