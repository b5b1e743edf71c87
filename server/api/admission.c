#include "api/admission.h"

#include "host/session.h"

void admission_answer(HttpRequest *request, int status, const char *id, const char *code) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "id", id);
    cJSON_AddStringToObject(json, "code", code);
    http_respond_json(request, status, json);
}

bool admission_start_session(Server *server, HttpRequest *request, const Terms *terms,
                             const MatchSetup *setup, const Buffer *start, Error *error) {
    Session *session = session_create(&server->hub, terms, setup, start, error);
    if (!session) {
        return false;
    }
    // Whatever the client does next goes through this thread, and so follows the launch.
    admission_answer(request, 201, session->feed.id, session->code);
    session_launch(session);
    return true;
}

bool admission_may_guess(Server *server, Address client, Error *error) {
    return !server->guess_limiter ||
           rate_limiter_wait_ms(server->guess_limiter, client, monotonic_ms()) == 0 ||
           error_set(error, "rate_limited",
                     "too many wrong codes from your address; wait a little");
}

void admission_count_wrong_guess(Server *server, Address client) {
    if (server->guess_limiter) {
        rate_limiter_take(server->guess_limiter, client, monotonic_ms());
    }
}
