#include "sessions/opening.h"

#include "base/text.h"
#include "game/checkpoint.h"
#include "os/log.h"
#include "sessions/closing.h"
#include "sessions/countdown.h"
#include "sessions/publish.h"
#include "sessions/saving.h"
#include "websocket/frame.h"
#include "wire/describe.h"

static bool list(Session *session, bool force, Error *error) {
    const MatchSetup *setup = &session->match->setup;
    Listing listing = {.is_private = session->terms.is_private,
                       .ranked = session->terms.ranked,
                       .exhibition = session->terms.exhibition,
                       .rules = setup->rules->version,
                       .audience = session->audience,
                       .epoch = feed_epoch(&session->feed)};
    text_copy(listing.id, sizeof listing.id, session->feed.id);
    text_copy(listing.code, sizeof listing.code, session->terms.crew.code);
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

bool session_list_resumed(Session *session, Error *error) {
    session->holds_share = session->match->phase != PHASE_RESULTS;
    share_charge(&session->hub->shares[SHARE_SESSIONS], session->terms.founder,
                 session->holds_share);
    return list(session, true, error);
}

static void greet(Session *session) {
    const MatchSetup *setup = &session->match->setup;
    const Terms *terms = &session->terms;
    uint64_t look_seed = 0;
    session->hub->random(&look_seed, sizeof look_seed);
    cJSON *billing = JSON_OF(Billing, .ranked = terms->ranked, .exhibition = terms->exhibition,
                             .day = terms->day);
    cJSON *json = JSON_OF(Greeting, .id = session->feed.id,
                          .visibility = terms->is_private ? VISIBILITY_PRIVATE : VISIBILITY_PUBLIC,
                          .billing = billing, .look_seed = look_seed, .ghost = terms->ghost,
                          .storm = describe_storm(&setup->storm, setup->rules),
                          .yard = describe_yard(&setup->yard, setup->rules),
                          .playbook = describe_playbook(session->match));
    publish_json(session, PACKET_GREETING, json);
}

// A crew that has met before keeps its code. A new one draws until it has one that is free.
static bool find_a_code(Session *session, Error *error) {
    CrewRecord *crew = &session->terms.crew;
    if (*crew->code && list(session, crew->member_count > 0, error)) {
        return true;
    }
    do {
        identity_new_code(session->hub->random, crew->code);
    } while (!list(session, false, error));
    return true;
}

void session_take_in_crew(Session *session) {
    const MatchSetup *setup = &session->match->setup;
    const Terms *terms = &session->terms;
    CrewRecord *crew = &session->terms.crew;
    if (!*crew->id) {
        identity_new_secret(session->hub->random, crew->id);
    }
    text_copy(crew->session, sizeof crew->session, session->feed.id);
    text_copy(crew->season.crew, sizeof crew->season.crew, crew->id);
    crew->habit = (Habit){.rules = setup->rules->version,
                          .has_seed = terms->chosen_seed,
                          .seed = terms->chosen_seed ? setup->seed : 0,
                          .is_private = terms->is_private,
                          .listed = terms->listed,
                          .bots = session->match->bots_wanted,
                          .bot_skill = setup->bot_skill,
                          .prep_seconds = setup->prep_seconds,
                          .heat_seconds = setup->heat_seconds};
    text_copy(crew->habit.storm, sizeof crew->habit.storm, setup->storm.label.name);
    text_copy(crew->habit.yard, sizeof crew->habit.yard, setup->yard.label.name);
    text_copy(crew->habit.day, sizeof crew->habit.day, terms->day);
}

Session *session_create(Hub *hub, const Terms *terms, const MatchSetup *setup, const Buffer *start,
                        Error *error) {
    if (atomic_load(&hub->draining)) {
        error_set(error, "draining", "the server is about to restart; try again in a minute");
        return NULL;
    }
    if (!hub_check_lease(hub, error) ||
        !share_take(&hub->shares[SHARE_SESSIONS], terms->founder, 1, error)) {
        return NULL;
    }
    char id[ID_BYTES];
    identity_new_secret(hub->random, id);
    Session *session = session_allocate(hub, id, setup);
    Match *match = session->match;
    session->terms = *terms;
    session->holds_share = true;
    if ((start && !checkpoint_restore(match, start->data, start->size, error)) ||
        !find_a_code(session, error)) {
        session_destroy(session, WEBSOCKET_CLOSE_NORMAL);
        return NULL;
    }
    session_take_in_crew(session);
    countdown_hold_for_take_over(session);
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

SessionNames session_launch(Session *session) {
    session_save(session, NULL);
    Hub *hub = session->hub;
    Letter listed = {.kind = LETTER_LISTED, .listed.term = session->term};
    SessionNames names;
    text_copy(names.id, sizeof names.id, session->feed.id);
    text_copy(names.code, sizeof names.code, session->terms.crew.code);
    session->is_launched = true;
    if (!hub_post(hub, session->worker, names.id,
                  (Letter){.kind = LETTER_ADOPT, .adopt.session = session})) {
        session_destroy(session, WEBSOCKET_CLOSE_RESTART);
    }
    directory_open(hub->directory, names.id);
    hub_tell_cluster(hub, names.id, listed);
    return names;
}
