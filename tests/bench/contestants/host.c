// Sessions, as a server runs them but for the network.
#include "bench/contestants/commands.h"
#include "bench/contestants/pace.h"
#include "bench/contestants/stage.h"

typedef struct Run {
    Stage *stage;
    bool in_real_time;
    int64_t deadline_ns;
} Run;

static int tick_stage(void *context) {
    Run *run = context;
    if (run->in_real_time) {
        run->deadline_ns = pace_next(run->deadline_ns, TICKS_PER_SECOND);
        pace_sleep_until(run->deadline_ns);
    }
    return stage_tick(run->stage);
}

int host_command(int argc, char **argv) {
    StageSetup setup = {.storm = "southerly-buster", .yard = "backyard", .sessions = BENCH_SAILS};
    Run run = {0};
    const Option options[] = {
        {"storm", "NAME", "The storm", .text = &setup.storm},
        {"yard", "NAME", "The yard", .text = &setup.yard},
        {"sessions", "N", "How many", .integer = &setup.sessions, .min = 1, .max = 10000},
        {"players", "N", "People in each; the rest are bots", .integer = &setup.players, .min = 0,
         .max = MATCH_SEATS},
        {"full-length", NULL, "Play the prep and the hot spell too", .flag = &setup.full_length},
        {"data", "DIR", "Store the matches here", .text = &setup.data_folder},
        {"real-time", NULL, "Sleep between ticks", .flag = &run.in_real_time},
    };
    const Usage usage = {.command = "hardyards-bench host",
                         .about = "Steps, encodes and records matches, and then prints their ids.",
                         .options = options,
                         .option_count = COUNT_OF(options)};
    int status = STATUS_OK;
    if (!options_parse(&usage, argc, argv, &status)) {
        return status;
    }
    Error error;
    run.stage = stage_open(&setup, &error);
    if (!run.stage) {
        return command_fail(&error);
    }
    turns_take(tick_stage, &run);
    for (int i = 0; i < setup.sessions; i++) {
        puts(stage_session_id(run.stage, i));
    }
    stage_close(run.stage);
    return STATUS_OK;
}
