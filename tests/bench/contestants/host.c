// Sessions, as a server runs them but for the network.
#include "bench/contestants/commands.h"
#include "bench/contestants/pace.h"
#include "bench/contestants/shape.h"
#include "bench/contestants/stage.h"

typedef struct Run {
    Stage *stage;
    bool in_real_time;
    bool counts_bytes;
    int64_t deadline_ns;
} Run;

static int tick_stage(void *context) {
    Run *run = context;
    if (run->in_real_time) {
        run->deadline_ns = pace_next(run->deadline_ns, TICKS_PER_SECOND);
        pace_sleep_until(run->deadline_ns);
    }
    int64_t bytes_before = stage_bytes(run->stage);
    int stepped = stage_tick(run->stage);
    return run->counts_bytes ? (int)(stage_bytes(run->stage) - bytes_before) : stepped;
}

int host_command(int argc, char **argv) {
    StageSetup setup = {.sessions = BENCH_SAILS};
    static const char *const idlings[IDLING_COUNT] = {"nowhere", "lobby", "prep", "results"};
    Run run = {0};
    bool prints_shape = false;
    const Option options[] = {
        {"request", "FILE", "A body for POST /v1/sessions", .text = &setup.request_file},
        {"storm", "NAME", "The storm", .text = &setup.storm},
        {"yard", "NAME", "The yard", .text = &setup.yard},
        {"sessions", "N", "How many", .integer = &setup.sessions, .min = 1, .max = 10000},
        {"players", "N", "People in each; the rest are bots", .integer = &setup.players, .min = 0,
         .max = MATCH_SEATS},
        {"full-length", NULL, "Play the prep and the hot spell too", .flag = &setup.full_length},
        {"idle", "WHERE", "Leave them waiting there", .choice = &setup.idling, .choices = idlings,
         .choice_count = IDLING_COUNT},
        {"count-bytes", NULL, "Give the bytes that players are sent as the work done",
         .flag = &run.counts_bytes},
        {"data", "DIR", "Store the matches here", .text = &setup.data_folder},
        {"real-time", NULL, "Sleep between ticks", .flag = &run.in_real_time},
        {"shape", NULL, "Only print what the peers are to build", .flag = &prints_shape},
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
    if (prints_shape) {
        Sail *sails[MAX_SAILS];
        int count = world_sails(&stage_session(run.stage, 0)->match->world, sails);
        shape_print(sails, count, setup.sessions, (Vec3){0});
    } else {
        turns_take(tick_stage, &run);
        for (int i = 0; i < setup.sessions; i++) {
            puts(stage_session(run.stage, i)->feed.id);
        }
    }
    stage_close(run.stage);
    return STATUS_OK;
}
