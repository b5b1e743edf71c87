#include "net/loop.h"

#include "base/memory.h"
#include "net/internal/connection.h"

#include <stdlib.h>

enum {
    SWEEP_INTERVAL_MS = 100,
    // A crowd that arrived together falls due together. It is pinged in batches, so that the loop's
    // other work stays on time.
    MAX_DEADLINES_PER_SWEEP = 64,
    SWEEP_RESUME_MS = 1
};

NetLoop *net_loop_create(uv_loop_t *uv, NetCounters *counters) {
    NetLoop *loop = memory_alloc(1, sizeof *loop);
    loop->uv = uv;
    loop->counters = counters;
    uv_timer_init(uv, &loop->sweep);
    uv_idle_init(uv, &loop->wake);
    loop->sweep.data = loop;
    loop->wake.data = loop;
    LIST_INIT(&loop->connections);
    TAILQ_INIT(&loop->waking);
    return loop;
}

// Handlers cannot upset this walk: a connection leaves the list only in its close callback.
static void on_sweep(uv_timer_t *timer) {
    NetLoop *loop = timer->data;
    uint64_t now_ms = uv_now(loop->uv);
    int handled = 0;
    Connection *first = loop->sweep_resumes_at;
    loop->sweep_resumes_at = NULL;
    for (Connection *connection = first ? first : LIST_FIRST(&loop->connections); connection;
         connection = LIST_NEXT(connection, in_loop)) {
        if (connection->state == CONNECTION_CLOSED || connection->deadline_ms > now_ms) {
            continue;
        }
        if (handled++ == MAX_DEADLINES_PER_SWEEP) {
            loop->sweep_resumes_at = connection;
            uv_timer_start(timer, on_sweep, SWEEP_RESUME_MS, SWEEP_INTERVAL_MS);
            return;
        }
        if (connection->state == CONNECTION_FINISHING) {
            connection_close(connection);
        } else {
            connection->handlers->on_deadline(connection->owner);
        }
    }
}

static void stop_waking(NetLoop *loop, Connection *connection) {
    TAILQ_REMOVE(&loop->waking, connection, in_waking);
    connection->is_waking = false;
    if (TAILQ_EMPTY(&loop->waking)) {
        uv_idle_stop(&loop->wake);
    }
}

// One connection for each turn of the loop, which does not sleep while this is active.
static void on_wake(uv_idle_t *idle) {
    NetLoop *loop = idle->data;
    Connection *connection = TAILQ_FIRST(&loop->waking);
    stop_waking(loop, connection);
    connection_handle_saved_input(connection);
}

void net_loop_wake(NetLoop *loop, Connection *connection) {
    if (!connection->is_waking) {
        connection->is_waking = true;
        TAILQ_INSERT_TAIL(&loop->waking, connection, in_waking);
        uv_idle_start(&loop->wake, on_wake);
    }
}

void net_loop_add(NetLoop *loop, Connection *connection) {
    if (LIST_EMPTY(&loop->connections)) {
        uv_timer_start(&loop->sweep, on_sweep, SWEEP_INTERVAL_MS, SWEEP_INTERVAL_MS);
    }
    LIST_INSERT_HEAD(&loop->connections, connection, in_loop);
}

static void rest_if_empty(NetLoop *loop) {
    if (!LIST_EMPTY(&loop->connections)) {
        return;
    }
    uv_timer_stop(&loop->sweep);
    if (loop->closing) {
        uv_close((uv_handle_t *)&loop->sweep, NULL);
        uv_close((uv_handle_t *)&loop->wake, NULL);
    }
}

void net_loop_remove(NetLoop *loop, Connection *connection) {
    if (connection->is_waking) {
        stop_waking(loop, connection);
    }
    if (loop->sweep_resumes_at == connection) {
        loop->sweep_resumes_at = LIST_NEXT(connection, in_loop);
    }
    LIST_REMOVE(connection, in_loop);
    rest_if_empty(loop);
}

void net_loop_close(NetLoop *loop) {
    loop->closing = true;
    for (Connection *connection = LIST_FIRST(&loop->connections); connection;
         connection = LIST_NEXT(connection, in_loop)) {
        if (connection->state != CONNECTION_CLOSED) {
            connection->handlers->on_shutdown(connection->owner);
        }
    }
    rest_if_empty(loop);
}

void net_loop_free(NetLoop *loop) {
    free(loop);
}
