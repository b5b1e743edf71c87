#include "sessions/publish.h"

#include "game/garden.h"
#include "game/result.h"
#include "os/log.h"
#include "sessions/appeal.h"
#include "sessions/merit.h"
#include "sessions/saving.h"
#include "wire/describe.h"
#include "wire/snapshot.h"

#include <string.h>

enum {
    CLOCK_EVERY_TICKS = 2 * TICKS_PER_SECOND
};

void publish_packet(Session *session, Packet *packet) {
    static const RecordType recorded_as[PACKET_KIND_COUNT] = {[PACKET_FRAME] = RECORD_FRAME,
                                                              [PACKET_EVENT] = RECORD_EVENT,
                                                              [PACKET_GREETING] = RECORD_GREETING};
    if (packet->kind == PACKET_EVENT) {
        packet->number = session->feed.event_count + 1;
    }
    if (recorded_as[packet->kind]) {
        record_append(&session->journal.records, recorded_as[packet->kind], packet_payload(packet),
                      packet_payload_size(packet));
    }
    for (uint64_t relays = session->relays; relays; relays &= relays - 1) {
        hub_post(session->hub, __builtin_ctzll(relays), session->feed.id,
                 (Letter){.kind = LETTER_PACKET, .packet = packet_retain(packet)});
    }
    if (session->is_exported) {
        hub_post(session->hub, WORKER_CLUSTER, session->feed.id,
                 (Letter){.kind = LETTER_PACKET, .packet = packet_retain(packet)});
    }
    feed_push(&session->feed, packet);
}

void publish_json(Session *session, PacketKind kind, cJSON *json) {
    Buffer text = {0};
    json_finish(json, &text);
    publish_packet(session, packet_from_buffer(kind, &text));
}

static cJSON *result_json(const Session *session, bool saved) {
    return JSON_OF(Result, .reckoning = describe_result(session->match),
                   .seed = {!*session->terms.day, session->match->setup.seed},
                   .ranked = merit_is_ranked(session), .listed = {true, merit_is_listed(session)},
                   .saved = saved);
}

void publish_change(Session *session) {
    publish_status(session);
    if (session->is_launched) {
        hub_tell_cluster(session->hub, session->feed.id,
                         (Letter){.kind = LETTER_LISTED, .listed.term = session->term});
    }
}

static bool changes_status(const Match *match) {
    for (int i = 0; i < match->event_count; i++) {
        if (match->events[i].kind == EVENT_PHASE || match->events[i].kind == EVENT_CREW) {
            return true;
        }
    }
    return false;
}

void publish_events(Session *session) {
    Match *match = session->match;
    // Listed first, so that whoever hears of a change can look it up. Results are listed apart.
    if (changes_status(match) && match->phase != PHASE_RESULTS) {
        publish_change(session);
    }
    for (int i = 0; i < match->event_count; i++) {
        const Event *event = &match->events[i];
        cJSON *json = JSON_OF(EventHead, .seq = session->feed.event_count + 1, .tick = match->tick);
        json_splice(json, event->kind == EVENT_RESULT
                              ? JSON_OF(ResultEvent, .result = result_json(session, false))
                              : describe_event(match, event));
        publish_packet(session, packet_of_event(event->kind, json));
    }
    match->event_count = 0;
}

bool session_apply(Session *session, const Input *input, Error *error) {
    if (!match_apply(session->match, input, error)) {
        return false;
    }
    journal_add_input(&session->journal, session->match->tick, input);
    publish_events(session);
    return true;
}

void session_tell(Session *session, Input input) {
    Error error;
    session_apply(session, &input, &error);
}

void publish_frame(Session *session) {
    Frame frame;
    snapshot_take(session->match, &frame);
    buffer_truncate(&session->scratch, 0);
    bool was_resting = session->feed.is_resting;
    session->feed.is_resting = match_is_resting(session->match);
    bool is_keyframe = session->feed.frame_count == 0 || frame.tick % TICKS_PER_SECOND == 0 ||
                       (was_resting && !session->feed.is_resting);
    frame_encode(session->encoder, &frame, is_keyframe, &session->scratch);
    Packet *packet = packet_create(PACKET_FRAME, session->scratch.data, session->scratch.size);
    packet->tick = frame.tick;
    publish_packet(session, packet);
}

void publish_list_result(Session *session) {
    Buffer text = {0};
    json_finish(result_json(session, session->saved), &text);
    Packet *packet = packet_from_buffer(PACKET_TEXT, &text);
    directory_set_result(session->hub->directory, session->feed.id, packet);
    packet_release(packet);
    publish_change(session);
}

void publish_store_result(Session *session) {
    Buffer stored = {0};
    json_finish(result_json(session, true), &stored);
    session_save(session, &stored);
    buffer_free(&stored);
    log_write(LOG_INFO, "session_finished", "session", session->feed.id, "outcome",
              outcome_names[result_of(session->match).outcome], NULL);
}

void publish_saved(Session *session, bool saved) {
    session->saved = saved;
    publish_list_result(session);
    publish_json(session, PACKET_SAVED, JSON_OF(Saved, .saved = saved));
}

// Ticks stop at the result, so from then on this is the clock that viewers share.
static void publish_audience(Session *session, const Audience *audience) {
    bool is_over = session->match->phase == PHASE_RESULTS;
    bool has_reacted =
        memcmp(audience->reactions, session->audience.reactions, sizeof audience->reactions) != 0;
    bool is_clock_due =
        is_over && audience->viewers > 0 && session->age_ticks % CLOCK_EVERY_TICKS == 0;
    if (!has_reacted && audience->viewers == session->audience.viewers && !is_clock_due) {
        return;
    }
    if (has_reacted && !is_over) {
        record_append(&session->journal.records, RECORD_REACTIONS, audience->reactions,
                      sizeof audience->reactions);
    }
    session->audience = *audience;
    publish_json(session, PACKET_AUDIENCE,
                 JSON_OF(Audience, .viewers = audience->viewers, .reactions = audience->reactions,
                         .broadcast_advice = hub_advise_viewers(session->hub, audience->viewers),
                         .since_result = {is_over, session->results_ticks}));
}

void publish_status(Session *session) {
    const Match *match = session->match;
    Status status = {.phase = match->phase,
                     .tick = match->tick,
                     .garden = garden_health(match),
                     .offer = appeal_offer(session)};
    status.drama = appeal_drama(session, &status.offer);
    memcpy(status.players, match->players, sizeof status.players);
    Audience audience =
        directory_report(session->hub->directory, session->feed.id, &status, session->terms.ranked);
    publish_audience(session, &audience);
}
