// What `hardyards sim` prints and writes.
#pragma once

#include "sim_run.h"

// For one run.
void sim_report_table(const SimRun *run, Buffer *out);
void sim_report_json(const SimRun *run, Buffer *out);
void sim_report_trace(const SimRun *run, Buffer *out);
void sim_report_svg(const SimRun *run, Buffer *out);

// For many seeds.
void sim_odds_table(const SimRun *run, Buffer *out);
void sim_odds_json(const SimRun *run, Buffer *out);

// The parts that both share. A table's rows start with a corner's place and rating, and its
// headings with those of corner -1.
void sim_describe(const SimRun *run, Buffer *out);
void sim_start_row(const SimRun *run, int corner, Buffer *out);
cJSON *sim_setup_json(const SimRun *run);
cJSON *sim_corner_json(const SimRun *run, int corner);
