// Finished matches' results.
#include "api/job.h"
#include "api/routes.h"
#include "base/text.h"

#include <string.h>

static cJSON *result_of(const StoredMatch *match, Error *error) {
    cJSON *result = json_parse(match->result.data, match->result.size, error);
    if (!result) {
        error_set(error, "damaged", "that match's stored result is damaged");
    } else if (!match->facts.listed || cJSON_HasObjectItem(result, "listed")) {
        // It may have gone on the boards, or off them, since the result was written.
        cJSON_DeleteItemFromObjectCaseSensitive(result, "listed");
        cJSON_AddBoolToObject(result, "listed", match->facts.listed);
    }
    return result;
}

static cJSON *describe_stored(const StoredMatch *match, Error *error) {
    const MatchFacts *facts = &match->facts;
    Listing listing = {
        .rules = facts->rules,
        .is_private = facts->is_private,
        .ranked = facts->ranked,
        .status = {.phase = PHASE_RESULTS, .tick = facts->ticks, .garden = (float)facts->garden}};
    text_copy(listing.id, sizeof listing.id, facts->id);
    text_copy(listing.storm, sizeof listing.storm, facts->storm);
    text_copy(listing.yard, sizeof listing.yard, facts->yard);
    text_copy(listing.day, sizeof listing.day, facts->day);
    cJSON *result = result_of(match, error);
    if (!result) {
        return NULL;
    }
    cJSON *json = listing_describe(&listing);
    cJSON_AddItemToObject(json, "result", result);
    return json;
}

bool stored_await_session(Server *server, const char *id, Error *error) {
    Listing listing;
    bool knows_all = cluster_catch_up(server->cluster);
    if (directory_find(server->hub.directory, id, &listing, NULL)) {
        return true;
    }
    StoredMatch match = {0};
    bool read = store_read(server->hub.store, id, false, &match, error);
    stored_match_free(&match);
    if (read && !match.facts.finished) {
        return error_set(error, "session_moving",
                         "that match is moving to another server; try again soon");
    }
    if (!read && !knows_all && error_is(error, "not_found")) {
        return error_set(error, "session_moving",
                         "a server that may have that match is not answering; try again soon");
    }
    return (read || error_is(error, "not_found")) &&
           error_set(error, "session_not_found", "there is no live session with that id");
}

static bool describe_late(Job *job, Error *error) {
    Server *server = job->server;
    cJSON *json = stored_await_session(server, job->arguments, error)
                      ? hub_describe_session(&server->hub, job->arguments)
                      : NULL;
    if (json) {
        json_finish(json, &job->output);
    }
    return json;
}

static bool read_summary(Job *job, Error *error) {
    StoredMatch match = {0};
    bool read = store_read(job->server->hub.store, job->arguments, false, &match, error);
    if (read ? !match.facts.finished : error_is(error, "not_found")) {
        stored_match_free(&match);
        error_set(error, "session_not_found", "there is no match with that id");
        return job->server->cluster && describe_late(job, error);
    }
    cJSON *json = read ? describe_stored(&match, error) : NULL;
    stored_match_free(&match);
    if (json) {
        json_finish(json, &job->output);
    }
    return json;
}

bool stored_session_show(const Exchange *exchange, Error *error) {
    return identity_is_id(exchange->name)
               ? job_start(exchange, read_summary, NULL, exchange->name, ID_BYTES, error)
               : error_set(error, "session_not_found", "there is no match with that id");
}

// A session that lingers after its results does not hear that it has been taken off the boards.
static bool read_lingering(Job *job, Error *error) {
    Hub *hub = &job->server->hub;
    cJSON *json = hub_describe_session(hub, job->arguments);
    if (!json) {
        return read_summary(job, error);
    }
    StoredMatch match = {0};
    bool is_unlisted = store_read(hub->store, job->arguments, false, &match, error) &&
                       match.facts.finished && !match.facts.listed;
    cJSON *result = is_unlisted ? result_of(&match, error) : NULL;
    if (result) {
        cJSON_DeleteItemFromObjectCaseSensitive(json, "result");
        cJSON_AddItemToObject(json, "result", result);
    }
    stored_match_free(&match);
    json_finish(json, &job->output);
    return true;
}

bool stored_confirm_listed(const Exchange *exchange, Error *error) {
    return job_start(exchange, read_lingering, NULL, exchange->name, ID_BYTES, error);
}
