// Prometheus's text format.
#include "api/routes.h"

static void describe(Buffer *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP hardyards_%s %s\n# TYPE hardyards_%s %s\n", name, help, name, type);
}

static void add_counter(Buffer *out, const char *name, const char *help,
                        const atomic_ullong *value) {
    describe(out, name, "counter", help);
    buffer_printf(out, "hardyards_%s %llu\n", name, atomic_load(value));
}

static void add_sessions(Buffer *out, Hub *hub) {
    Census census = directory_census(hub->directory);
    describe(out, "sessions", "gauge", "Sessions, by phase.");
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        buffer_printf(out, "hardyards_sessions{phase=\"%s\"} %d\n", phase_names[phase],
                      census.sessions[phase]);
    }
    add_counter(out, "frames_dropped_total", "Frames skipped for readers that fell behind.",
                &hub->counters.frames_dropped);
    add_counter(out, "ticks_skipped_total", "Ticks let go by a worker that fell behind.",
                &hub->counters.ticks_skipped);
}

bool metrics_show(const Exchange *exchange, Error *error) {
    (void)error;
    Server *server = exchange->server;
    Buffer out = {0};
    describe(&out, "build_info", "gauge", "The release, and the kernel that steps the sails.");
    buffer_printf(&out, "hardyards_build_info{version=\"%s\",rules=\"%d\",kernel=\"%s\"} 1\n",
                  HARDYARDS_VERSION, RULES_VERSION, server->config.kernel->name);
    add_sessions(&out, &server->hub);
    http_respond(exchange->request, 200, "text/plain; version=0.0.4; charset=utf-8", out.data,
                 out.size);
    buffer_free(&out);
    return true;
}
