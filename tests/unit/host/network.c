#include "network.h"

#include "base/memory.h"
#include "base/text.h"
#include "sessions/opening.h"

#include <criterion/criterion.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    SOCKET_BYTES = 2048,
    MAX_MESSAGE_BYTES = 1 << 20
};

// The hub's source of randomness takes no context. Each test is its own process.
static Random secrets;

static void seeded_random(void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)random_next(&secrets);
    }
}

// Once a packet has left its worker, another thread may be asked about what it says.
static void check_listed_first(Network *network, const char *id, const Packet *packet) {
    Listing listing;
    Packet *result = NULL;
    bool is_news = packet->kind == PACKET_EVENT &&
                   (packet->event_kind == EVENT_PHASE || packet->event_kind == EVENT_RESULT);
    if (!is_news || !directory_find(network->hub.directory, id, &listing, &result)) {
        return;
    }
    cJSON *event = cJSON_ParseWithLength(packet_payload(packet), packet_payload_size(packet));
    cr_assert_geq(listing.status.tick, cJSON_GetObjectItem(event, "tick")->valueint);
    cr_assert(result || packet->event_kind != EVENT_RESULT, "a result is told before it is listed");
    cJSON_Delete(event);
    packet_release(result);
}

static void link_send(void *connection, Packet *const *packets, int count) {
    Link *link = connection;
    for (int i = 0; i < count && !link->close_code; i++) {
        check_listed_first(link->network, link->session, packets[i]);
        buffer_append(&link->down.bytes, packets[i]->bytes, packets[i]->size);
    }
    link->most_unread =
        link->down.bytes.size > link->most_unread ? link->down.bytes.size : link->most_unread;
}

static bool link_is_backed_up(void *connection) {
    Link *link = connection;
    link->was_backed_up |= link->down.bytes.size > SOCKET_BYTES;
    return link->down.bytes.size > SOCKET_BYTES;
}

static void link_close(void *connection, int code, const char *reason) {
    (void)reason;
    Link *link = connection;
    link->close_code = link->close_code ? link->close_code : code;
}

static bool post(void *context, int worker, const Letter *letter) {
    Network *network = context;
    cr_assert_lt(network->letter_count, NETWORK_MAX_LETTERS);
    if (letter->kind == LETTER_PACKET) {
        check_listed_first(network, letter->id, letter->packet);
    }
    network->letters[network->letter_count].worker = worker;
    network->letters[network->letter_count++].letter = *letter;
    return true;
}

static void deliver_letters(Network *network) {
    for (int i = 0; i < network->letter_count; i++) {
        host_deliver(network->hosts[network->letters[i].worker], &network->letters[i].letter);
    }
    network->letter_count = 0;
}

static void fail_on_bad_file(const Error *error, void *unused) {
    (void)unused;
    cr_assert_fail("%s", error->message);
}

Network *network_create(uint64_t seed) {
    static const Transport transport = {
        .send = link_send, .is_backed_up = link_is_backed_up, .close = link_close};
    Network *network = memory_alloc(1, sizeof *network);
    Hub *hub = &network->hub;
    Error error;
    Catalog *catalog = catalog_load(SOURCE_DIR "/storms", SOURCE_DIR "/tests/storms",
                                    fail_on_bad_file, NULL, &error);
    hub_init(hub, NETWORK_WORKERS, &(SharesConfig){.max_sessions = 4, .limits_addresses = true},
             kernel_at(0), catalog);
    // The smallest cloth: these tests are of everything but the physics.
    sail_model_destroy(hub->model);
    hub->model = sail_model_create(SOLVER_FINE, SAIL_MIN_GRID);
    hub->patience = (Patience){.grace_seconds = 2,
                               .inactive_seconds = 3600,
                               .countdown_seconds = 20,
                               .unjoined_seconds = 3,
                               .deserted_seconds = 3,
                               .rematch_seconds = 2,
                               .results_seconds = 8};
    hub->random = seeded_random;
    hub->post = post;
    hub->post_context = network;
    secrets.state = ~seed;
    network->seed = network->random.state = seed;
    network->now_ns = 1;
    for (int i = 0; i < NETWORK_WORKERS; i++) {
        network->hosts[i] = host_create(hub, i, &transport);
    }
    return network;
}

static void finish_link(Network *network, Link *link) {
    if (link->finished) {
        return;
    }
    link->finished = true;
    if (link->peer) {
        host_disconnect(network->hosts[link->worker], link->peer);
    }
    if (link->client) {
        link->client->last_close = link->close_code;
        link->client->link = NULL;
    }
    buffer_free(&link->up.bytes);
    buffer_free(&link->down.bytes);
    websocket_parser_free(&link->up.parser);
    websocket_parser_free(&link->down.parser);
}

void network_destroy(Network *network) {
    for (int i = 0; i < NETWORK_WORKERS; i++) {
        host_stop(network->hosts[i]);
    }
    deliver_letters(network);
    for (int i = 0; i < network->link_count; i++) {
        finish_link(network, &network->links[i]);
    }
    for (int i = 0; i < network->client_count; i++) {
        frame_decoder_destroy(network->clients[i].decoder);
    }
    for (int i = 0; i < NETWORK_WORKERS; i++) {
        host_destroy(network->hosts[i]);
    }
    hub_free(&network->hub);
    free(network);
}

bool network_listing(Network *network, const char *id, Listing *listing) {
    return directory_find(network->hub.directory, id, listing, NULL);
}

Listing network_create_session(Network *network, const char *request_text) {
    Buffer body = {0};
    SessionRequest request;
    Terms terms;
    MatchSetup setup;
    Error error = {0};
    Listing listing = {0};
    buffer_printf(&body, "%s", request_text);
    cr_assert(session_request_parse(&body, &request, &error) &&
                  session_request_settle(&network->hub, &request, &terms, &setup, &error),
              "%s", error.message);
    buffer_free(&body);
    Session *session = session_create(&network->hub, &terms, &setup, NULL, &error);
    cr_assert_not_null(session);
    text_copy(network->events_session, ID_BYTES, session->feed.id);
    cr_assert_not(
        network_listing(network, session->feed.id, &listing) ||
            directory_find_code(network->hub.directory, session->terms.crew.code, &listing),
        "someone could be sent to a worker that does not have the session yet");
    session_launch(session);
    cr_assert(network_listing(network, network->events_session, &listing));
    deliver_letters(network);
    return listing;
}

static const uint8_t mask[WEBSOCKET_MASK_BYTES] = {3, 1, 4, 1};

void network_say(Client *client, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (client->link) {
        websocket_append_frame(&client->link->up.bytes, WEBSOCKET_TEXT, text, strlen(text), mask);
    }
}

void network_connect(Network *network, Client *client) {
    cr_assert_lt(network->link_count, NETWORK_MAX_LINKS);
    if (client->link) {
        client->link->client = NULL;
    }
    Link *link = client->link = &network->links[network->link_count++];
    *link = (Link){.network = network,
                   .client = client,
                   .wants_json = client->wants_json,
                   .up.parser = websocket_parser(WEBSOCKET_SERVER, MAX_MESSAGE_BYTES),
                   .down.parser = websocket_parser(WEBSOCKET_CLIENT, MAX_MESSAGE_BYTES)};
    text_copy(link->session, ID_BYTES, client->session);
    char resumed[64] = "";
    if (client->first_seq >= 0) {
        snprintf(resumed, sizeof resumed, ",\"epoch\":1,\"last_seq\":%d", client->last_seq);
    }
    network_say(client, "{\"type\":\"hello\",\"role\":\"%s\",\"code\":\"%s\",\"resume\":\"%s\"%s}",
                client->is_player ? "player" : "spectator", client->code, client->token, resumed);
}

Client *network_add_client(Network *network, const Listing *session, bool is_player,
                           bool wants_json) {
    Client *client = &network->clients[network->client_count++];
    *client = (Client){.is_player = is_player,
                       .wants_json = wants_json,
                       .seat = -1,
                       .first_seq = -1,
                       .decoder = frame_decoder_create()};
    text_copy(client->session, ID_BYTES, session->id);
    text_copy(client->code, CODE_BYTES, session->code);
    network_connect(network, client);
    return client;
}

void network_drop(Network *network, Client *client) {
    if (client->link) {
        finish_link(network, client->link);
    }
}

static void server_hear(Network *network, Link *link, const WebSocketEvent *message) {
    if (message->kind == WEBSOCKET_EVENT_PONG) {
        host_hear_line(network->hosts[link->worker], link->peer);
        return;
    }
    if (link->peer) {
        host_receive(network->hosts[link->worker], link->peer, message->data, message->size);
        return;
    }
    Hello hello;
    Listing listing = {0};
    Error error;
    cr_assert(hello_parse(message->data, message->size, &hello, &error), "%s", error.message);
    network_listing(network, link->session, &listing);
    link->worker =
        hello.is_player ? listing.worker : random_below(&network->random, NETWORK_WORKERS);
    link->peer = host_admit(network->hosts[link->worker], link->session, &hello, link->wants_json,
                            link, &error);
    if (!link->peer) {
        Buffer text = {0};
        error_message(&error, NULL, &text);
        websocket_append_frame(&link->down.bytes, WEBSOCKET_TEXT, text.data, text.size, NULL);
        buffer_free(&text);
        link->close_code = WEBSOCKET_CLOSE_POLICY;
    }
}

static void carry(Network *network, Link *link, Pipe *pipe) {
    size_t size = pipe->bytes.size;
    if (network->splits && random_below(&network->random, 3) == 0) {
        size = random_below(&network->random, (int)size + 1);
    }
    for (size_t used = 0; used < size;) {
        WebSocketEvent event;
        used += websocket_parse(&pipe->parser, pipe->bytes.data + used, size - used, &event);
        if (event.kind == WEBSOCKET_EVENT_FAILURE) {
            cr_assert_fail("seed %d: bad framing", (int)network->seed);
        } else if (event.kind == WEBSOCKET_EVENT_PING) {
            websocket_append_frame(&link->up.bytes, WEBSOCKET_PONG, "", 0, mask);
        } else if (event.kind != WEBSOCKET_EVENT_NONE && pipe == &link->up && !link->close_code) {
            server_hear(network, link, &event);
        } else if (event.kind != WEBSOCKET_EVENT_NONE && pipe == &link->down && link->client) {
            client_hear(network, link->client, &event);
        }
        websocket_event_free(&event);
    }
    buffer_drop_front(&pipe->bytes, size);
}

static void run_link(Network *network, Link *link) {
    carry(network, link, &link->up);
    if (link->client && link->client->stalled_ticks == 0) {
        carry(network, link, &link->down);
    }
    if (link->was_backed_up && link->down.bytes.size == 0 && link->peer) {
        link->was_backed_up = false;
        host_writable(link->peer);
    }
    // An abandoned connection is noticed at last, as a real one is by its unanswered pings.
    bool noticed = !link->client && random_below(&network->random, 90) == 0;
    if (noticed || (link->close_code && link->down.bytes.size == 0)) {
        finish_link(network, link);
    }
}

void network_run(Network *network, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        for (int i = 0; i < network->link_count; i++) {
            if (!network->links[i].finished) {
                run_link(network, &network->links[i]);
            }
        }
        deliver_letters(network);
        for (int i = 0; i < NETWORK_WORKERS; i++) {
            host_advance(network->hosts[i], network->now_ns);
        }
        deliver_letters(network);
        network->now_ns += 1000000000 / TICKS_PER_SECOND + 1;
        for (int i = 0; i < network->client_count; i++) {
            network->clients[i].stalled_ticks -= network->clients[i].stalled_ticks > 0;
        }
    }
}
