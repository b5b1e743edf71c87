#include "load/load.h"

#include "base/memory.h"
#include "command/command.h"
#include "load/visitor.h"
#include "remote/message.h"
#include "remote/output.h"
#include "remote/run.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <uv.h>

enum {
    MAX_SESSIONS = 10000,
    MAX_CONNECTIONS = 60000,
    MAX_SECONDS = 24 * 60 * 60,
    MAX_MOVES_A_SECOND = 30,
    SPARE_DESCRIPTORS = 32,
    STEP_MS = 5
};

typedef struct Settings {
    Destination destination;
    const char *storm, *rig;
    int rules;
    int sessions;
    int per_session[ROLE_COUNT];
    int moves_a_second, arrivals_a_second;
    double seconds;
    bool by_broadcast, as_json;
} Settings;

typedef struct Load {
    Settings settings;
    Remote remote;
    Buffer session_settings;
    Report report;
    Venue *venues;
    Visitor *visitors; // Every player, then every spectator, then those who stall.
    int visitor_count, arrived;
    uv_timer_t timer;
    uint64_t started_ms, all_arrived_ms;
    uint64_t moves;
} Load;

static void admit_next(Load *load) {
    int index = load->arrived++;
    Role role = ROLE_PLAYER;
    for (uint64_t before = load->report.roles[0].wanted; (uint64_t)index >= before;) {
        before += load->report.roles[++role].wanted;
    }
    visitor_arrive(&load->visitors[index], &load->venues[index % load->settings.sessions], role);
}

static void step(uv_timer_t *timer) {
    Load *load = timer->data;
    const Settings *settings = &load->settings;
    uint64_t now_ms = uv_now(timer->loop);
    double elapsed = (double)(now_ms - load->started_ms) / 1000;
    while (load->arrived < load->visitor_count &&
           load->arrived <= elapsed * settings->arrivals_a_second) {
        admit_next(load);
        load->all_arrived_ms = now_ms;
    }
    // Players take turns, so that moves fall evenly across the server's ticks. After a delay each
    // gets one turn, not a burst.
    uint64_t players = load->report.roles[ROLE_PLAYER].wanted;
    uint64_t due = (uint64_t)(elapsed * settings->moves_a_second * (double)players);
    for (uint64_t turn = load->moves; turn < due && turn < load->moves + players; turn++) {
        visitor_move(&load->visitors[turn % players]);
    }
    load->moves = due;
    if (load->arrived == load->visitor_count &&
        (double)(now_ms - load->all_arrived_ms) >= settings->seconds * 1000) {
        run_stop();
    }
}

static bool allow_descriptors(int connections, Error *error) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    return (limit.rlim_max >= (rlim_t)connections + SPARE_DESCRIPTORS &&
            setrlimit(RLIMIT_NOFILE, &limit) == 0) ||
           error_set(error, "too_many", "%d connections need a higher 'ulimit -Hn' than %ju",
                     connections, (uintmax_t)limit.rlim_max);
}

// The body of POST /v1/sessions. Whether the rig can stand is for the server to say.
static bool write_request(const Settings *settings, Buffer *request, Error *error) {
    cJSON *rig = settings->rig ? json_parse(settings->rig, strlen(settings->rig), error) : NULL;
    if (settings->rig && !rig) {
        return error_prefix(error, "--rig");
    }
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "visibility", "private");
    cJSON_AddTrueToObject(json, "autostart");
    cJSON_AddNumberToObject(json, "heat_seconds", 0);
    // A server that has only the first rules does not know the field.
    if (settings->rules > 1) {
        cJSON_AddNumberToObject(json, "rules", settings->rules);
    }
    if (settings->storm) {
        cJSON_AddStringToObject(json, "storm", settings->storm);
    }
    if (rig) {
        cJSON_AddItemToObject(json, "rig", rig);
    }
    json_finish(json, request);
    return true;
}

static bool open_venues(Load *load, Error *error) {
    const Settings *settings = &load->settings;
    const Ticket *given = &load->remote.link.ticket;
    if (*given->id && (settings->sessions > 1 || settings->storm || settings->rig)) {
        return error_set(error, "bad_usage",
                         "--sessions, --storm and --rig need a server's URL, not a session's");
    }
    if (!write_request(settings, &load->session_settings, error)) {
        return false;
    }
    for (int i = 0; i < settings->sessions; i++) {
        Venue *venue = &load->venues[i];
        *venue = (Venue){.remote = &load->remote, .report = &load->report, .ticket = *given};
        venue->way = settings->by_broadcast ? FEED_BY_BROADCAST : FEED_BY_STREAM;
        venue->settings = *given->id ? NULL : buffer_text(&load->session_settings);
        if (venue->settings && !venue_renew(venue, error)) {
            return false;
        }
    }
    return true;
}

static void run(Load *load) {
    uv_loop_t *loop = uv_default_loop();
    uv_update_time(loop);
    load->started_ms = uv_now(loop);
    uv_timer_init(loop, &load->timer);
    load->timer.data = load;
    uv_timer_start(&load->timer, step, 0, STEP_MS);
    run_until_stopped();
    load->report.seconds = (double)(uv_now(loop) - load->started_ms) / 1000;
    for (int i = 0; i < load->arrived; i++) {
        visitor_depart(&load->visitors[i]);
    }
    for (int i = 0; i < load->settings.sessions; i++) {
        load->report.decoded_frames += load->venues[i].ledger.decoded_frames;
    }
    run_clean_up();
}

static bool print_report(const Load *load, Error *error) {
    Buffer text = {0};
    if (load->settings.as_json) {
        json_finish(report_to_json(&load->report), &text);
    } else {
        report_print_table(&load->report, &text);
    }
    bool written = output_line(&text, error);
    buffer_free(&text);
    return written;
}

static bool test_load(const Settings *settings, int visitor_count, Error *error) {
    Load *load = memory_alloc(1, sizeof *load);
    load->settings = *settings;
    load->report.sessions = settings->sessions;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        load->report.roles[role].wanted = settings->sessions * settings->per_session[role];
    }
    load->venues = memory_alloc(settings->sessions, sizeof *load->venues);
    load->visitors = memory_alloc(visitor_count, sizeof *load->visitors);
    load->visitor_count = visitor_count;
    bool passed = remote_open(&load->remote, settings->destination, error) &&
                  allow_descriptors(visitor_count, error) && open_venues(load, error);
    if (passed) {
        run(load);
        passed = print_report(load, error) && report_passed(&load->report, error);
    }
    remote_close(&load->remote);
    buffer_free(&load->session_settings);
    free(load->visitors);
    free(load->venues);
    free(load);
    return passed;
}

static Option count_option(const char *name, const char *help, int *count, int min, int max) {
    return (Option){
        .name = name, .value = "N", .help = help, .integer = count, .min = min, .max = max};
}

int load_command(int argc, char **argv) {
    Settings settings = {.rules = NEWEST_RULES,
                         .sessions = 1,
                         .per_session = {[ROLE_PLAYER] = 2},
                         .moves_a_second = 7,
                         .arrivals_a_second = 1000,
                         .seconds = 10};
    int *each = settings.per_session;
    const Option options[] = {
        count_option("sessions", "Private matches to keep going", &settings.sessions, 1,
                     MAX_SESSIONS),
        count_option("players", "Players in each", &each[ROLE_PLAYER], 0, FRAME_MAX_PLAYERS),
        count_option("spectators", "Spectators of each who read", &each[ROLE_SPECTATOR], 0,
                     MAX_CONNECTIONS),
        count_option("stalled", "More spectators of each, who stop reading once welcomed",
                     &each[ROLE_STALLED], 0, MAX_CONNECTIONS),
        {.name = "seconds",
         .value = "S",
         .help = "How long to go on after the last arrival",
         .number = &settings.seconds,
         .min = 1,
         .max = MAX_SECONDS},
        count_option("arrivals", "New connections a second", &settings.arrivals_a_second, 10,
                     MAX_CONNECTIONS),
        count_option("moves", "Inputs a second from each player", &settings.moves_a_second, 0,
                     MAX_MOVES_A_SECOND),
        {.name = "storm", .value = "NAME", .help = "The matches' storm", .text = &settings.storm},
        {.name = "rig",
         .value = "JSON",
         .help = "The matches' rig, in place of the yard's default",
         .text = &settings.rig},
        count_option("rules", "The matches' rules", &settings.rules, 1, NEWEST_RULES),
        {.name = "broadcast",
         .help = "Spectators watch the broadcast, as through a cache",
         .flag = &settings.by_broadcast},
        {.name = "json", .help = "Print the report as JSON", .flag = &settings.as_json},
    };
    const Usage usage = {
        .command = "hardyards-client load",
        .about = "Puts players and spectators on a server of your own, checks all that they "
                 "receive, and reports. Start the server with --rate-limit off.\nIf URL is a "
                 "session's link, the crowd goes there until its match ends.",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    int status = STATUS_OK;
    if (!destination_parse(usage, argc, argv, &settings.destination, &status)) {
        return status;
    }
    Error error = {0};
    int connections =
        settings.sessions * (each[ROLE_PLAYER] + each[ROLE_SPECTATOR] + each[ROLE_STALLED]);
    if (connections < 1 || connections > MAX_CONNECTIONS) {
        error_set(&error, "bad_usage", "that makes %d connections; it must be from 1 to %d",
                  connections, MAX_CONNECTIONS);
        return command_fail(&error);
    }
    return test_load(&settings, connections, &error) ? STATUS_OK : command_fail(&error);
}
