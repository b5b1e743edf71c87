#include "api/reunion.h"

#include "api/routes.h"
#include "base/text.h"
#include "sessions/opening.h"
#include "sessions/recovery.h"
#include "sessions/saving.h"
#include "sessions/season_terms.h"
#include "workshop/creation.h"

#include <string.h>

enum {
    TURN_VERSION = 1,
    TURN_SECONDS = 6, // Before another node may try, should the one whose turn it is have died.
    WAIT_MS = 50,
    WAITS = 40
};

typedef struct Reunion {
    Server *server;
    CrewRecord crew;
    bool may_open_lobby;
    Visitor founder;
    Listing listing;
} Reunion;

static bool has_session(Reunion *reunion) {
    return directory_find_code(reunion->server->hub.directory, reunion->crew.code,
                               &reunion->listing);
}

static bool find_launched(Reunion *reunion, Error *error) {
    return has_session(reunion) || error_set(error, "draining", "the server is restarting");
}

static bool settle(Reunion *reunion, Terms *terms, MatchSetup *setup, Error *error) {
    Hub *hub = &reunion->server->hub;
    if (!rules_of(reunion->crew.habit.rules)) {
        return error_set(error, "other_rules",
                         "that crew plays under rules that this server does not have");
    }
    SessionRequest request = session_request_of_habit(hub, &reunion->crew.habit);
    request.founder = reunion->founder;
    NamedCreations named;
    if (reunion->server->config.has_workshop && !creations_look_up(hub, &request, &named, error) &&
        !error_is(error, "creation_removed")) {
        return false;
    }
    if (*reunion->crew.season.id) {
        return season_terms_settle(hub, &request, &reunion->crew, terms, setup, error);
    }
    if (session_request_settle(hub, &request, terms, setup, error)) {
        return true;
    }
    // Its storm or its yard has been removed since.
    const SessionRequest usual = session_request_default();
    request.made_storm = NULL;
    request.made_yard = NULL;
    text_copy(request.storm, sizeof request.storm, usual.storm);
    text_copy(request.yard, sizeof request.yard, usual.yard);
    return session_request_settle(hub, &request, terms, setup, error);
}

static bool open_lobby(Reunion *reunion, Error *error) {
    Server *server = reunion->server;
    Terms terms;
    MatchSetup setup = {0};
    if (!settle(reunion, &terms, &setup, error)) {
        return false;
    }
    if (!*reunion->crew.season.id) {
        terms_give_to_crew(&terms, setup.rules, &reunion->crew);
    }
    Session *session = session_create(&server->hub, &terms, &setup, NULL, error);
    if (!session) {
        bool may_go_elsewhere = error_is(error, "server_full") || error_is(error, "draining");
        return server->cluster && may_go_elsewhere &&
               cluster_place(server->cluster, &terms, &setup, NULL, &reunion->listing, error);
    }
    session_launch(session);
    return find_launched(reunion, error);
}

static bool can_host(const Server *server) {
    return server->config.max_sessions > 0 && !server->hub.draining;
}

static bool bring_back(Reunion *reunion, Error *error) {
    Server *server = reunion->server;
    error_set(error, "not_found", "this server is hosting no more sessions");
    if (can_host(server) && recovery_revive_results(&server->hub, &reunion->crew, error)) {
        return find_launched(reunion, error);
    }
    return reunion->may_open_lobby && error_is(error, "not_found") && open_lobby(reunion, error);
}

typedef struct TurnClaim {
    int64_t now_s;
    bool is_won;
} TurnClaim;

static bool claim_turn(Dossier *dossier, void *context) {
    TurnClaim *claim = context;
    claim->is_won = dossier->version == 0;
    dossier->version = TURN_VERSION;
    dossier->expires_s = claim->now_s + TURN_SECONDS;
    return claim->is_won;
}

static bool await_other_node(Reunion *reunion, Error *error) {
    for (int i = 0; i < WAITS; i++, uv_sleep(WAIT_MS)) {
        if (has_session(reunion)) {
            return true;
        }
    }
    return error_set(error, "session_moving", "that crew is on its way back; try again soon");
}

// Friends come back together, through any nodes, and must end up in one session.
static bool reunite_in_cluster(Reunion *reunion, Error *error) {
    Server *server = reunion->server;
    bool is_listed = stored_await_session(server, reunion->crew.session, error);
    if (has_session(reunion)) {
        return true;
    }
    if (!is_listed && !error_is(error, "session_not_found")) {
        return false;
    }
    TurnClaim claim = {.now_s = server->hub.unix_time()};
    return hub_check_lease(&server->hub, error) &&
           store_change(server->hub.store, dossier_name("reunion", reunion->crew.session),
                        claim_turn, &claim, error) &&
           (claim.is_won ? bring_back : await_other_node)(reunion, error);
}

// What the crew's last session wrote as it closed may still be on its way to the disk.
static bool read_crew_afresh(Reunion *reunion, Error *error) {
    Store *store = reunion->server->hub.store;
    char code[CODE_BYTES];
    Error reported_by_the_store;
    text_copy(code, sizeof code, reunion->crew.code);
    store_flush(store, &reported_by_the_store);
    return crew_record_find_by_code(store, code, &reunion->crew, error);
}

static bool reunite(Reunion *reunion, Error *error) {
    Server *server = reunion->server;
    if (!read_crew_afresh(reunion, error)) {
        return false;
    }
    if (server->cluster) {
        return reunite_in_cluster(reunion, error);
    }
    pthread_mutex_lock(&server->reuniting);
    bool reunited = has_session(reunion) || bring_back(reunion, error);
    pthread_mutex_unlock(&server->reuniting);
    return reunited;
}

bool reunion_by_code(Server *server, const char *code, Visitor founder, Listing *listing,
                     Error *error) {
    Reunion reunion = {.server = server, .may_open_lobby = true, .founder = founder};
    bool knows_all = !server->cluster || cluster_catch_up(server->cluster);
    if (directory_find_code(server->hub.directory, code, listing)) {
        return true;
    }
    bool reunited = hub_check_lease(&server->hub, error) &&
                    crew_record_find_by_code(server->hub.store, code, &reunion.crew, error) &&
                    reunite(&reunion, error);
    *listing = reunion.listing;
    if (!reunited && !knows_all && error_is(error, "not_found")) {
        return error_set(error, "session_moving",
                         "a server that may have that code is not answering; try again soon");
    }
    return reunited;
}

// So that a turn, which holds up the crew's link, is taken only where it can be used.
static bool has_results(Store *store, const char *id, Error *error) {
    Dossier results;
    bool found = store_get(store, session_results_name(id), &results, error);
    buffer_free(&results.body);
    return found;
}

static bool reunite_at_results(Server *server, const char *id, Error *error) {
    Reunion reunion = {.server = server};
    Store *store = server->hub.store;
    *error = (Error){0};
    bool reunited = can_host(server) && has_results(store, id, error) &&
                    crew_record_find_by_session(store, id, &reunion.crew, error) &&
                    strcmp(reunion.crew.session, id) == 0 && reunite(&reunion, error);
    if (reunited ? strcmp(reunion.listing.id, id) != 0
                 : !error->code || error_is(error, "not_found")) {
        return error_set(error, "session_not_found", "there is no live session with that id");
    }
    return reunited;
}

bool reunion_await_session(Server *server, const char *id, Error *error) {
    Listing listing;
    if (server->cluster ? stored_await_session(server, id, error)
                        : directory_find(server->hub.directory, id, &listing, NULL)) {
        return true;
    }
    return (!server->cluster || error_is(error, "session_not_found")) &&
           reunite_at_results(server, id, error);
}
