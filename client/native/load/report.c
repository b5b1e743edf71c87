#include "load/report.h"

#include "base/memory.h"
#include "remote/message.h"

#include <inttypes.h>

enum {
    REPORT_VERSION = 1,
    LABEL_COLUMNS = 26,
    VALUE_COLUMNS = 13
};

static const char *const role_names[ROLE_COUNT] = {"players", "spectators", "stalled"};

void report_error(Report *report, Role role, const Error *error) {
    report->roles[role].errors++;
    if (!report->first_error.code) {
        report->first_error = *error;
    }
}

bool report_passed(const Report *report, Error *error) {
    if (report->first_error.code) {
        *error = report->first_error;
        return error_prefix(error, "the first error");
    }
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const RoleReport *group = &report->roles[role];
        if (group->joined < group->wanted) {
            return error_set(error, "failed", "%s: only %" PRIu64 " of %" PRIu64 " joined",
                             role_names[role], group->joined, group->wanted);
        }
        if (group->feeds.lost_events + group->feeds.doubled_events > 0) {
            return error_set(error, "failed", "%s: events were lost or doubled", role_names[role]);
        }
    }
    return true;
}

static void add_histogram(cJSON *json, const char *name, const Histogram *histogram) {
    static const char *const names[] = {"p50", "p99", "max"};
    static const double shares[] = {0.5, 0.99, 1};
    cJSON *quantiles = cJSON_AddObjectToObject(json, name);
    for (int i = 0; i < COUNT_OF(names); i++) {
        cJSON_AddItemToObject(quantiles, names[i],
                              histogram->count
                                  ? json_rounded(histogram_quantile_ms(histogram, shares[i]), 1)
                                  : cJSON_CreateNull());
    }
}

static void add_role(cJSON *json, const RoleReport *group) {
    const struct {
        const char *name;
        uint64_t value;
    } counts[] = {
        {"wanted", group->wanted},
        {"joined", group->joined},
        {"frames", group->frames},
        {"frame_gaps", group->frame_gaps},
        {"missed_frames", group->missed_frames},
        {"events", group->feeds.events},
        {"lost_events", group->feeds.lost_events},
        {"doubled_events", group->feeds.doubled_events},
        {"bytes", group->feeds.bytes},
        {"reconnects", group->reconnects},
        {"errors", group->errors},
    };
    for (int i = 0; i < COUNT_OF(counts); i++) {
        cJSON_AddNumberToObject(json, counts[i].name, (double)counts[i].value);
    }
    add_histogram(json, "join_ms", &group->join);
    add_histogram(json, "frame_wait_ms", &group->frame_wait);
    add_histogram(json, "input_latency_ms", &group->input_latency);
}

cJSON *report_to_json(const Report *report) {
    cJSON *json = cJSON_CreateObject();
    Error unused;
    cJSON_AddNumberToObject(json, "version", REPORT_VERSION);
    cJSON_AddBoolToObject(json, "passed", report_passed(report, &unused));
    cJSON_AddNumberToObject(json, "sessions", report->sessions);
    json_add_rounded(json, "seconds", report->seconds, 1);
    cJSON_AddNumberToObject(json, "decoded_frames", (double)report->decoded_frames);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        add_role(cJSON_AddObjectToObject(json, role_names[role]), &report->roles[role]);
    }
    return json;
}

// `quantile` is NULL for a count.
static void print_row(const cJSON *json, const char *name, const char *quantile, Buffer *out) {
    buffer_printf(out, "%s %-*s", name, LABEL_COLUMNS - (int)strlen(name) - 1,
                  quantile ? quantile : "");
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const cJSON *value = message_get(message_get(json, role_names[role]), name);
        value = quantile ? message_get(value, quantile) : value;
        if (cJSON_IsNumber(value)) {
            buffer_printf(out, "%*.*f", VALUE_COLUMNS, quantile ? 1 : 0, value->valuedouble);
        } else {
            buffer_printf(out, "%*s", VALUE_COLUMNS, "-");
        }
    }
    buffer_printf(out, "\n");
}

void report_print_table(const Report *report, Buffer *out) {
    buffer_printf(out, "%d session%s for %.1f s\n\n%*s", report->sessions,
                  report->sessions == 1 ? "" : "s", report->seconds, LABEL_COLUMNS, "");
    for (Role role = 0; role < ROLE_COUNT; role++) {
        buffer_printf(out, "%*s", VALUE_COLUMNS, role_names[role]);
    }
    buffer_printf(out, "\n");
    cJSON *json = report_to_json(report);
    const cJSON *row;
    cJSON_ArrayForEach (row, message_get(json, role_names[0])) {
        if (cJSON_IsNumber(row)) {
            print_row(json, row->string, NULL, out);
        }
        const cJSON *quantile;
        cJSON_ArrayForEach (quantile, row) {
            print_row(json, row->string, quantile->string, out);
        }
    }
    cJSON_Delete(json);
}
