#include "remote/run.h"

#include "base/memory.h"

#include <uv.h>

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};
static uv_signal_t signal_handles[COUNT_OF(stop_signals)];
static bool signalled;

static void on_signal(uv_signal_t *handle, int number) {
    (void)handle;
    (void)number;
    signalled = true;
    run_stop();
}

bool run_until_stopped(void) {
    for (int i = 0; i < COUNT_OF(stop_signals); i++) {
        uv_signal_init(uv_default_loop(), &signal_handles[i]);
        uv_signal_start(&signal_handles[i], on_signal, stop_signals[i]);
    }
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    return !signalled;
}

void run_stop(void) {
    uv_stop(uv_default_loop());
}

static void close_handle(uv_handle_t *handle, void *unused) {
    (void)unused;
    if (!uv_is_closing(handle)) {
        uv_close(handle, NULL);
    }
}

void run_clean_up(void) {
    uv_walk(uv_default_loop(), close_handle, NULL);
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    uv_loop_close(uv_default_loop());
}
