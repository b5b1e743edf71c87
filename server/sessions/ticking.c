#include "sessions/ticking.h"

#include "game/crew.h"
#include "os/log.h"
#include "sessions/countdown.h"
#include "sessions/expulsion.h"
#include "sessions/members.h"
#include "sessions/merit.h"
#include "sessions/presence.h"
#include "sessions/publish.h"
#include "sessions/rematch.h"
#include "sessions/saving.h"
#include "sessions/season_play.h"

enum {
    REPORT_EVERY_TICKS = 30,
    TICKS_PER_FRAME = 2
};

void session_after_step(Session *session) {
    const Match *match = session->match;
    bool is_over = match->phase == PHASE_RESULTS;
    if (match->phase == PHASE_WEATHER) {
        merit_count_tick(session);
    }
    bool save_is_due = journal_add_hash(&session->journal, match);
    if (is_over) {
        session_give_back_shares(session);
        publish_list_result(session);
    }
    publish_events(session);
    if (match->tick % TICKS_PER_FRAME == 0 || is_over) {
        publish_frame(session);
        feed_flush_players(&session->feed);
    }
    if (is_over) {
        season_play_conclude(session);
        publish_store_result(session);
    } else if (save_is_due) {
        session_save(session, NULL);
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
    if (unwanted || session->results_ticks >= patience->results_seconds * TICKS_PER_SECOND) {
        session_discard(session);
        return false;
    }
    return true;
}

static bool age_live(Session *session) {
    const Patience *patience = &session->hub->patience;
    const Match *match = session->match;
    presence_age(session);
    countdown_age(session);
    if (journal_is_full(&session->journal)) {
        session_tell(session, (Input){.kind = INPUT_INTERRUPT});
    }
    // Leaving does not undo a season's storm.
    bool plays_unwatched = (match->setup.autostart && !session->terms.taken_over) ||
                           (session_is_in_season(session) && match->phase == PHASE_WEATHER);
    session->idle_ticks =
        crew_people(match->players) > 0 || plays_unwatched ? 0 : session->idle_ticks + 1;
    int limit = session->ever_joined ? patience->deserted_seconds : patience->unjoined_seconds;
    if (season_play_age(session) && session->idle_ticks <= limit * TICKS_PER_SECOND) {
        return true;
    }
    if (match->phase != PHASE_WEATHER || !session->ever_joined) {
        log_write(LOG_INFO, "session_expired", "session", session->feed.id, NULL);
        session_discard(session);
        return false;
    }
    session->idle_ticks = 0;
    session_tell(session, (Input){.kind = INPUT_INTERRUPT});
    return true;
}

bool session_age(Session *session) {
    members_announce(session);
    season_play_announce(session);
    if (++session->age_ticks % REPORT_EVERY_TICKS == 0) {
        publish_status(session);
    }
    expulsion_screen_names(session);
    return session->match->phase == PHASE_RESULTS ? age_results(session) : age_live(session);
}
