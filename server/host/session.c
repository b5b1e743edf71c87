#include "host/session.h"

#include "base/memory.h"
#include "base/text.h"
#include "content/yard_file.h"
#include "game/checkpoint.h"
#include "game/crew.h"
#include "host/describe.h"
#include "host/publish.h"
#include "host/rematch.h"
#include "host/seats.h"
#include "host/stand_in.h"
#include "os/log.h"
#include "websocket/frame.h"

#include <stdlib.h>
#include <string.h>

enum {
    PROTOCOL_VERSION = 1,
    REPORT_EVERY_TICKS = 30,
    TICKS_PER_FRAME = 2
};

Session *session_allocate(Hub *hub, const char *id, const MatchSetup *setup) {
    Session *session = memory_alloc(1, sizeof *session);
    session->hub = hub;
    session->lease = hub_lease(hub);
    session->match = match_create(setup, hub->model);
    session->encoder = frame_encoder_create();
    session->feed.frames_dropped = &hub->counters.frames_dropped;
    text_copy(session->feed.id, ID_BYTES, id);
    return session;
}

bool session_list(Session *session, bool force, Error *error) {
    const MatchSetup *setup = &session->match->setup;
    Listing listing = {.is_private = session->terms.is_private,
                       .ranked = session->terms.ranked,
                       .exhibition = session->terms.exhibition,
                       .epoch = feed_epoch(&session->feed)};
    text_copy(listing.id, sizeof listing.id, session->feed.id);
    text_copy(listing.code, sizeof listing.code, session->code);
    text_copy(listing.storm, sizeof listing.storm, setup->storm.label.name);
    text_copy(listing.yard, sizeof listing.yard, setup->yard.label.name);
    text_copy(listing.day, sizeof listing.day, session->terms.day);
    if (!directory_add(session->hub->directory, &listing, force, error)) {
        return false;
    }
    session->worker = listing.worker;
    publish_status(session);
    return true;
}

static void greet(Session *session) {
    const MatchSetup *setup = &session->match->setup;
    const Terms *terms = &session->terms;
    uint64_t look_seed = 0;
    session->hub->random(&look_seed, sizeof look_seed);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "type", "welcome");
    cJSON_AddNumberToObject(json, "protocol", PROTOCOL_VERSION);
    cJSON_AddStringToObject(json, "id", session->feed.id);
    cJSON_AddStringToObject(json, "visibility", terms->is_private ? "private" : "public");
    cJSON_AddBoolToObject(json, "ranked", terms->ranked);
    cJSON_AddBoolToObject(json, "exhibition", terms->exhibition);
    cJSON_AddItemToObject(json, "day",
                          *terms->day ? cJSON_CreateString(terms->day) : cJSON_CreateNull());
    json_add_seed(json, "look_seed", look_seed);
    cJSON_AddItemToObject(json, "storm", describe_storm(&setup->storm));
    cJSON_AddItemToObject(json, "yard", yard_to_json(&setup->yard));
    cJSON_AddItemToObject(json, "shop", describe_shop());
    json_add_rounded(json, "walk_speed", WALK_SPEED, 2);
    json_add_rounded(json, "run_speed", RUN_SPEED, 2);
    publish_json(session, PACKET_GREETING, json);
}

static bool find_a_code(Session *session, Error *error) {
    do {
        identity_new_code(session->hub->random, session->code);
        if (session_list(session, false, error)) {
            return true;
        }
    } while (error_is(error, "code_taken"));
    return false;
}

Session *session_create(Hub *hub, const Terms *terms, const MatchSetup *setup, const Buffer *start,
                        Error *error) {
    if (atomic_load(&hub->draining)) {
        error_set(error, "draining", "the server is about to restart; try again in a minute");
        return NULL;
    }
    if (!hub_check_lease(hub, error)) {
        return NULL;
    }
    char id[ID_BYTES];
    identity_new_secret(hub->random, id);
    Session *session = session_allocate(hub, id, setup);
    Match *match = session->match;
    session->terms = *terms;
    if ((start && !checkpoint_restore(match, start->data, start->size, error)) ||
        !find_a_code(session, error)) {
        session_destroy(session, WEBSOCKET_CLOSE_NORMAL);
        return NULL;
    }
    session->journal.created_s = hub->unix_time();
    record_append_setup(&session->journal.records, id, session->journal.created_s, setup);
    if (start) {
        record_append(&session->journal.records, RECORD_START, start->data, start->size);
    }
    greet(session);
    // The first three events tell a welcome, or a replay, where things stand.
    match->event_count = 0;
    match_emit(match, (Event){.kind = EVENT_CREW});
    match_emit(match, (Event){.kind = EVENT_RIG});
    match_emit(match, (Event){.kind = EVENT_PHASE});
    publish_events(session);
    publish_frame(session);
    atomic_fetch_add(&hub->counters.sessions_created, 1);
    log_write(LOG_INFO, "session_created", "session", id, "storm", setup->storm.label.name, "yard",
              setup->yard.label.name, NULL);
    return session;
}

void session_launch(Session *session) {
    journal_save(session, NULL);
    Hub *hub = session->hub;
    Letter listed = {.kind = LETTER_LISTED, .term = session->term};
    char id[ID_BYTES];
    text_copy(id, sizeof id, session->feed.id);
    session->is_launched = true;
    hub_post(hub, session->worker, id, (Letter){.kind = LETTER_ADOPT, .session = session});
    hub_tell_cluster(hub, id, listed);
}

static void dismantle(Session *session, int close_code) {
    session->is_exported = false;
    publish_packet(session, packet_end(close_code));
    feed_end(&session->feed, close_code);
    frame_encoder_destroy(session->encoder);
    buffer_free(&session->scratch);
    buffer_free(&session->journal.records);
    match_destroy(session->match);
    free(session);
}

void session_destroy(Session *session, int close_code) {
    directory_remove(session->hub->directory, session->feed.id);
    if (session->is_launched) {
        hub_tell_cluster(session->hub, session->feed.id,
                         (Letter){.kind = LETTER_ENDED, .number = close_code});
    }
    dismantle(session, close_code);
}

void session_let_go(Session *session, bool is_handed_over) {
    Hub *hub = session->hub;
    bool is_live = session->match->phase != PHASE_RESULTS;
    if (is_live) {
        journal_save(session, NULL);
    }
    if (!is_live || !hub->is_clustered) {
        session_destroy(session, WEBSOCKET_CLOSE_RESTART);
        return;
    }
    Letter released = {.kind = LETTER_RELEASED,
                       .number = is_handed_over,
                       .handover.next_sequence = session->journal.sequence};
    for (int seat = 0; seat < MATCH_SEATS; seat++) {
        released.handover.messages_heard[seat] = session->seats[seat].messages_heard;
    }
    stand_ins_dismiss(session);
    directory_add_viewers(hub->directory, session->feed.id, -session->feed.spectators.count);
    directory_disown(hub->directory, session->feed.id);
    hub_tell_cluster(hub, session->feed.id, released);
    dismantle(session, WEBSOCKET_CLOSE_RESTART);
}

bool session_apply(Session *session, const Input *input, Error *error) {
    if (!match_apply(session->match, input, error)) {
        return false;
    }
    journal_add_input(&session->journal, session->match->tick, input);
    publish_events(session);
    return true;
}

bool session_is_running(const Session *session) {
    // A match taken over from a replay waits for whoever asked for it.
    bool waiting =
        session->terms.taken_over && !session->ever_joined && !session->match->interrupted;
    return session->match->phase != PHASE_RESULTS && !waiting;
}

bool session_is_ranked(const Session *session) {
    return session->terms.ranked && !session->match->interrupted &&
           crew_people(session->match->players) > 0;
}

bool session_is_listed(const Session *session) {
    return session_is_ranked(session) && session->terms.listed;
}

void session_after_step(Session *session) {
    const Match *match = session->match;
    bool is_over = match->phase == PHASE_RESULTS;
    if (match->phase == PHASE_WEATHER) {
        int size = crew_size(match->players);
        session->largest_crew = size > session->largest_crew ? size : session->largest_crew;
        session->had_bots |= size > crew_people(match->players);
    }
    bool save_is_due = journal_add_hash(&session->journal, match);
    publish_events(session);
    if (match->tick % TICKS_PER_FRAME == 0 || is_over) {
        publish_frame(session);
        feed_flush_players(&session->feed);
    }
    if (is_over) {
        publish_result(session);
    } else if (save_is_due) {
        journal_save(session, NULL);
    }
}

static bool age_results(Session *session) {
    const Patience *patience = &session->hub->patience;
    bool in_use = session->feed.players.count > 0 || session->audience.viewers > 0;
    session->idle_ticks = in_use ? 0 : session->idle_ticks + 1;
    session->results_ticks++;
    rematch_age(session);
    feed_flush_players(&session->feed);
    // Until it is saved, this is the only place where the result can be read.
    bool unwanted =
        session->saved && session->idle_ticks > patience->grace_seconds * TICKS_PER_SECOND;
    return !unwanted && session->results_ticks < patience->results_seconds * TICKS_PER_SECOND;
}

static bool age_live(Session *session) {
    const Patience *patience = &session->hub->patience;
    const Match *match = session->match;
    seats_age(session);
    bool plays_unwatched = match->setup.autostart && !session->terms.taken_over;
    session->idle_ticks =
        crew_people(match->players) > 0 || plays_unwatched ? 0 : session->idle_ticks + 1;
    int limit = session->ever_joined ? patience->deserted_seconds : patience->unjoined_seconds;
    if (session->idle_ticks <= limit * TICKS_PER_SECOND) {
        return true;
    }
    if (match->phase != PHASE_WEATHER || !session->ever_joined) {
        log_write(LOG_INFO, "session_expired", "session", session->feed.id, NULL);
        journal_discard(session);
        return false;
    }
    Error error;
    session->idle_ticks = 0;
    return session_apply(session, &(Input){.kind = INPUT_INTERRUPT}, &error);
}

bool session_age(Session *session) {
    if (++session->age_ticks % REPORT_EVERY_TICKS == 0) {
        publish_status(session);
    }
    return session->match->phase == PHASE_RESULTS ? age_results(session) : age_live(session);
}
