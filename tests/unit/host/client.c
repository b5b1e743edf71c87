// A client that holds the server to its promises.
#include "network.h"

#include "base/hash.h"
#include "base/text.h"

#include <criterion/criterion.h>
#include <string.h>

// Criterion reports every passing assertion to its runner, which is slow for so many.
#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            cr_assert_fail("seed %d: %s", (int)network->seed, #condition);                         \
        }                                                                                          \
    } while (0)

static const cJSON *field(const cJSON *json, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(json, name);
}

static const char *text_of(const cJSON *json, const char *name) {
    const char *text = cJSON_GetStringValue(field(json, name));
    return text ? text : "";
}

static int number_of(const cJSON *json, const char *name) {
    return cJSON_IsNumber(field(json, name)) ? field(json, name)->valueint : -1;
}

static void check_state(const Network *network, Client *client, const cJSON *json) {
    if (field(json, "rig")) {
        REQUIRE(number_of(field(json, "rig"), "money") >= 0);
    }
    if (field(json, "result")) {
        text_copy(client->result_hash, sizeof client->result_hash,
                  text_of(field(json, "result"), "hash"));
    }
}

static void hear_welcome(const Network *network, Client *client, const cJSON *json) {
    REQUIRE(!*client->token || client->seat == number_of(json, "seat"));
    client->seat = number_of(json, "seat");
    client->frame_tick = -1;
    text_copy(client->token, sizeof client->token, text_of(json, "resume"));
    if (client->first_seq < 0) {
        client->first_seq = client->last_seq = number_of(json, "seq");
    }
}

static void hear_event(Network *network, Client *client, const cJSON *json,
                       const WebSocketEvent *message) {
    int seq = number_of(json, "seq");
    REQUIRE(seq == ++client->last_seq && seq < 4096);
    if (strcmp(client->session, network->events_session) == 0) {
        uint64_t hash = hash_bytes(message->data, message->size, 0);
        REQUIRE(!network->events[seq] || network->events[seq] == hash);
        network->events[seq] = hash;
    }
}

static void hear_frame(const Network *network, Client *client, int tick) {
    REQUIRE(tick > client->frame_tick);
    client->frame_tick = tick;
    client->frames++;
}

static void follow(Network *network, Client *client, const cJSON *json) {
    text_copy(client->session, sizeof client->session, text_of(json, "id"));
    text_copy(client->token, sizeof client->token, text_of(json, "resume"));
    client->first_seq = -1;
    client->sessions_followed++;
    network_connect(network, client);
}

void client_hear(Network *network, Client *client, const WebSocketEvent *message) {
    Error error;
    if (message->kind == WEBSOCKET_EVENT_BINARY) {
        static Frame frame;
        bool is_key = frame_is_keyframe(message->data, message->size);
        REQUIRE(!client->wants_json &&
                frame_decode(client->decoder, message->data, message->size, &frame, &error));
        REQUIRE(is_key || (client->frame_tick >= 0 && frame.tick <= client->frame_tick + 2));
        hear_frame(network, client, frame.tick);
        return;
    }
    cJSON *json = json_parse(message->data, message->size, &error);
    REQUIRE(json);
    const char *type = text_of(json, "type");
    check_state(network, client, json);
    if (strcmp(type, "welcome") == 0) {
        hear_welcome(network, client, json);
    } else if (strcmp(type, "event") == 0) {
        hear_event(network, client, json, message);
    } else if (strcmp(type, "frame") == 0) {
        hear_frame(network, client, number_of(json, "tick"));
    } else if (strcmp(type, "next_session") == 0) {
        follow(network, client, json);
    } else if (strcmp(type, "error") == 0) {
        text_copy(client->last_error, sizeof client->last_error, text_of(json, "code"));
    }
    cJSON_Delete(json);
}
