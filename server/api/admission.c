#include "api/admission.h"

#include "api/job.h"
#include "base/text.h"
#include "os/clock.h"
#include "schema/json.h"
#include "sessions/opening.h"

#include <string.h>

void admission_answer(HttpRequest *request, int status, const char *id, const char *code) {
    http_respond_json(request, status, JSON_OF(Invitation, .id = id, .code = code));
}

void admission_answer_tv(const Hub *hub, HttpRequest *request, const Listing *listing) {
    http_respond_json(
        request, 200,
        JSON_OF(Showing, .id = listing->id, .exhibition = listing->exhibition,
                .broadcast_advice = hub_advise_viewers(hub, listing->audience.viewers)));
}

static void answer_started(const Hub *hub, HttpRequest *request, const Terms *terms, const char *id,
                           const char *code) {
    if (terms->exhibition) {
        Listing listing = {.exhibition = true};
        text_copy(listing.id, sizeof listing.id, id);
        admission_answer_tv(hub, request, &listing);
    } else if (*terms->crew.season.id) {
        http_respond_json(
            request, 201,
            JSON_OF(NewSeason, .id = terms->crew.season.id, .code = code, .session = id));
    } else {
        admission_answer(request, 201, id, code);
    }
}

typedef struct Order {
    Terms terms;
    MatchSetup setup;
    Listing placed;
    size_t start_size;
    uint8_t start[];
} Order;

static bool place(Job *job, Error *error) {
    Order *order = (Order *)job->arguments;
    const Buffer start = {.data = order->start, .size = order->start_size};
    return cluster_place(job->server->cluster, &order->terms, &order->setup,
                         start.size ? &start : NULL, &order->placed, error);
}

static bool answer_placed(Job *job, Error *error) {
    (void)error;
    const Order *order = (const Order *)job->arguments;
    answer_started(&job->server->hub, job->request, &order->terms, order->placed.id,
                   order->placed.code);
    return true;
}

static bool start_elsewhere(const Exchange *exchange, const Terms *terms, const MatchSetup *setup,
                            const Buffer *start, Error *error) {
    Order order = {.terms = *terms, .setup = *setup, .start_size = start ? start->size : 0};
    Buffer arguments = {0};
    buffer_append(&arguments, &order, offsetof(Order, start));
    buffer_append(&arguments, start ? start->data : NULL, order.start_size);
    bool started = job_start(exchange, place, answer_placed, arguments.data, arguments.size, error);
    buffer_free(&arguments);
    return started;
}

bool admission_start_session(Server *server, HttpRequest *request, const Terms *terms,
                             const MatchSetup *setup, const Buffer *start, Error *error) {
    Terms coded = *terms;
    spare_codes_take(&server->spare_codes, coded.crew.code);
    Session *session = session_create(&server->hub, &coded, setup, start, error);
    if (!session) {
        bool may_go_elsewhere = error_is(error, "server_full") || error_is(error, "draining");
        return server->cluster && may_go_elsewhere &&
               start_elsewhere(&(Exchange){.server = server, .request = request}, &coded, setup,
                               start, error);
    }
    SessionNames names = session_launch(session);
    answer_started(&server->hub, request, terms, names.id, names.code);
    return true;
}

bool admission_may_guess(Server *server, Address client, Error *error) {
    return !server->guess_limiter ||
           rate_limiter_wait_ms(server->guess_limiter, client, clock_now_ms()) == 0 ||
           error_set(error, "rate_limited",
                     "too many wrong codes from your address; wait a little");
}

void admission_count_wrong_guess(Server *server, Address client) {
    if (server->guess_limiter) {
        rate_limiter_take(server->guess_limiter, client, clock_now_ms());
    }
}

void admission_turn_away(Server *server, WsConnection *ws, const Error *error) {
    Buffer text = {0};
    error_message(error, NULL, &text);
    ws_send(ws, WEBSOCKET_TEXT, text.data, text.size);
    buffer_free(&text);
    ws_close(ws, error_is(error, "draining") ? WEBSOCKET_CLOSE_RESTART : WEBSOCKET_CLOSE_POLICY,
             error->code);
    atomic_fetch_add(&server->hub.counters.hellos_refused, 1);
    if (error_is(error, "wrong_code")) {
        admission_count_wrong_guess(server, ws_client(ws));
    }
}
