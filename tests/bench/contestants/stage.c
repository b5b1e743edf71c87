#include "bench/contestants/stage.h"

#include "base/text.h"
#include "bench/contestants/commands.h"
#include "bench/contestants/pace.h"
#include "host/host.h"
#include "os/file.h"
#include "os/log.h"
#include "sessions/opening.h"
#include "store/sqlite_store.h"

#include <math.h>
#include <string.h>

enum {
    MOVES_A_CIRCLE = 32,
    MOVE_BYTES = 64,
    MOST_REQUEST_BYTES = 65536
};

typedef struct Walker {
    Stage *stage;
    const Match *match;
    Peer *peer;
    int moves;
} Walker;

struct Stage {
    StageSetup setup;
    SessionRequest request;
    Hub hub;
    Host *host;
    const Session **sessions;
    Walker *walkers;
    int walker_count;
    int64_t tick;
    int64_t moves;
    int64_t bytes;
    // Written once, since printing floats is a client's work and must not count as the host's.
    char move_openings[MOVES_A_CIRCLE][MOVE_BYTES];
};

static void overhear(void *connection, Packet *const *packets, int count) {
    const Walker *walker = connection;
    for (int i = 0; i < count; i++) {
        walker->stage->bytes += packets[i]->size;
        if (walker->stage->setup.overhear) {
            walker->stage->setup.overhear(packets[i], walker->match);
        }
    }
}

static bool is_backed_up(void *connection) {
    (void)connection;
    return false;
}

static void hang_up(void *connection, int code, const char *reason) {
    (void)connection;
    (void)code;
    (void)reason;
}

// Any other letter comes from the store's thread, to say that a match is saved.
static bool post(void *context, int worker, const Letter *letter) {
    (void)worker;
    if (letter->kind == LETTER_ADOPT) {
        host_deliver(((Stage *)context)->host, letter);
    }
    return letter->kind == LETTER_ADOPT;
}

static void say(Stage *stage, Walker *walker, const char *text) {
    host_receive(stage->host, walker->peer, text, strlen(text));
}

static bool seat_players(Stage *stage, const Session *session, Error *error) {
    const Hello hello = {.is_player = true, .is_sparing = true, .name = "Walker", .last_seq = -1};
    for (int seat = 0; seat < stage->setup.players; seat++) {
        Walker *walker = &stage->walkers[stage->walker_count];
        *walker = (Walker){.stage = stage, .match = session->match};
        walker->peer = host_admit(stage->host, session->feed.id, &hello, false, walker, error);
        if (!walker->peer) {
            return false;
        }
        stage->walker_count++;
        if (seat == 0 && (stage->setup.full_length || stage->setup.idling == IDLING_IN_PREP)) {
            say(stage, walker, "{\"type\":\"start\"}");
            say(stage, walker, "{\"type\":\"default_rig\"}");
        }
    }
    return true;
}

static bool read_request(const StageSetup *setup, SessionRequest *request, Error *error) {
    Buffer body = {0};
    bool read = (!setup->request_file ||
                 file_read(setup->request_file, MOST_REQUEST_BYTES, &body, error)) &&
                session_request_parse(&body, request, error);
    buffer_free(&body);
    if (setup->storm) {
        text_copy(request->storm, sizeof request->storm, setup->storm);
    }
    if (setup->yard) {
        text_copy(request->yard, sizeof request->yard, setup->yard);
    }
    return read;
}

static bool open_session(Stage *stage, int index, Error *error) {
    SessionRequest request = stage->request;
    request.has_seed = true;
    request.seed = index + 1;
    request.bots = MATCH_SEATS - stage->setup.players;
    bool waits = stage->setup.idling == IDLING_IN_LOBBY || stage->setup.idling == IDLING_IN_PREP;
    if (!stage->setup.full_length && !waits) {
        request.autostart = true;
        request.heat_seconds = 0;
    }
    Terms terms;
    MatchSetup setup;
    Session *session = session_request_settle(&stage->hub, &request, &terms, &setup, error)
                           ? session_create(&stage->hub, &terms, &setup, NULL, error)
                           : NULL;
    if (!session) {
        return false;
    }
    stage->sessions[index] = session;
    session_launch(session);
    return seat_players(stage, session, error);
}

Stage *stage_open(const StageSetup *setup, Error *error) {
    static const Transport transport = {overhear, is_backed_up, hang_up};
    Catalog *catalog = bench_catalog(error);
    if (!catalog) {
        return NULL;
    }
    log_set_level(LOG_WARNING);
    Stage *stage = memory_alloc(1, sizeof *stage);
    stage->setup = *setup;
    stage->sessions = memory_alloc(setup->sessions, sizeof(Session *));
    stage->walkers = memory_alloc(setup->sessions * MATCH_SEATS, sizeof(Walker));
    for (int i = 0; i < MOVES_A_CIRCLE; i++) {
        double angle = 2 * M_PI * i / MOVES_A_CIRCLE;
        snprintf(stage->move_openings[i], MOVE_BYTES,
                 "{\"type\":\"move\",\"x\":%.2f,\"z\":%.2f,\"id\":", cos(angle), sin(angle));
    }
    hub_init(&stage->hub, 1, &(SharesConfig){.max_sessions = setup->sessions},
             kernel_choose(NULL, error), catalog);
    stage->hub.post = post;
    stage->hub.post_context = stage;
    stage->host = host_create(&stage->hub, 0, &transport);
    if (setup->data_folder) {
        stage->hub.store =
            sqlite_store_open(&(SqliteStoreConfig){.folder = setup->data_folder}, error);
    }
    bool opened =
        (stage->hub.store || !setup->data_folder) && read_request(setup, &stage->request, error);
    for (int i = 0; opened && i < setup->sessions; i++) {
        opened = open_session(stage, i, error);
    }
    if (!opened) {
        stage_close(stage);
    }
    return opened ? stage : NULL;
}

static void move(Stage *stage, Walker *walker) {
    int id = ++walker->moves;
    int heading = (id + walker->peer->seat * MOVES_A_CIRCLE / MATCH_SEATS) % MOVES_A_CIRCLE;
    char text[2 * MOVE_BYTES];
    snprintf(text, sizeof text, "%s%d}", stage->move_openings[heading], id);
    say(stage, walker, text);
}

int stage_tick(Stage *stage) {
    int64_t due = stage->tick * stage->walker_count * BENCH_MOVES_A_SECOND / TICKS_PER_SECOND;
    for (; stage->setup.idling == IDLING_NOWHERE && stage->moves < due; stage->moves++) {
        move(stage, &stage->walkers[stage->moves % stage->walker_count]);
    }
    int running = 0;
    for (int i = 0; i < stage->setup.sessions; i++) {
        running += stage->sessions[i]->match->phase != PHASE_RESULTS ||
                   stage->setup.idling == IDLING_IN_RESULTS;
    }
    // Once all are over the clock stops, so that no session expires from under `sessions`.
    if (running > 0) {
        host_advance(stage->host, 1 + stage->tick++ * NS_PER_SECOND / TICKS_PER_SECOND);
    }
    return running;
}

int64_t stage_bytes(const Stage *stage) {
    return stage->bytes;
}

const Session *stage_session(const Stage *stage, int index) {
    return stage->sessions[index];
}

void stage_close(Stage *stage) {
    host_stop(stage->host);
    for (int i = 0; i < stage->walker_count; i++) {
        host_disconnect(stage->host, stage->walkers[i].peer);
    }
    if (stage->hub.store) {
        store_close(stage->hub.store);
    }
    host_destroy(stage->host);
    hub_free(&stage->hub);
    free(stage->walkers);
    free(stage->sessions);
    free(stage);
}
