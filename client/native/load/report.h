// What a load test measured.
#pragma once

#include "load/histogram.h"
#include "remote/feed.h"

typedef enum Role {
    ROLE_PLAYER,
    ROLE_SPECTATOR,
    ROLE_STALLED,
    ROLE_COUNT
} Role;

typedef struct RoleReport {
    uint64_t wanted, joined, reconnects, errors;
    uint64_t frames, frame_gaps, missed_frames;
    FeedTally feeds;
    Histogram join, frame_wait, input_latency;
} RoleReport;

typedef struct Report {
    int sessions;
    double seconds;
    uint64_t decoded_frames;
    RoleReport roles[ROLE_COUNT];
    Error first_error;
} Report;

void report_error(Report *report, Role role, const Error *error);

// False for any error, anyone who never joined, or any event lost or doubled.
bool report_passed(const Report *report, Error *error);

cJSON *report_to_json(const Report *report);
void report_print_table(const Report *report, Buffer *out);
