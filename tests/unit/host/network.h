// Real hosts on a fake clock, joined to fake clients by a fake network that a seed drives.
#pragma once

#include "host/host.h"
#include "stream/decoder.h"
#include "websocket/parser.h"

enum {
    NETWORK_WORKERS = 2,
    NETWORK_MAX_CLIENTS = 8,
    NETWORK_MAX_LINKS = 256,
    NETWORK_MAX_LETTERS = 4096
};

// One direction of a connection.
typedef struct Pipe {
    Buffer bytes;
    WebSocketParser parser;
} Pipe;

typedef struct Link {
    struct Network *network;
    struct Client *client; // NULL once the client has given up on it, though it still looks open.
    char session[ID_BYTES];
    bool wants_json;
    Pipe up, down;
    int worker;
    Peer *peer;
    int close_code; // Set when the server has closed it.
    bool was_backed_up;
    bool finished;
    size_t most_unread;
} Link;

typedef struct Client {
    bool is_player;
    bool wants_json;
    Link *link;
    int stalled_ticks;

    char session[ID_BYTES];
    char code[CODE_BYTES];
    char token[TOKEN_BYTES];
    int seat;
    int first_seq; // -1 until first welcomed.
    int last_seq;
    FrameDecoder *decoder;
    int frames;
    int frame_tick;
    char result_hash[17];
    char last_error[32];
    int last_close;
    int sessions_followed;
} Client;

typedef struct Network {
    Hub hub;
    Host *hosts[NETWORK_WORKERS];
    Random random;
    uint64_t seed;
    uint64_t now_ns;
    bool splits; // Whether bytes arrive in random pieces.

    Client clients[NETWORK_MAX_CLIENTS];
    int client_count;
    Link links[NETWORK_MAX_LINKS];
    int link_count;
    struct {
        int worker;
        Letter letter;
    } letters[NETWORK_MAX_LETTERS];
    int letter_count;

    // The hash of each event's text, as first seen, by seq.
    uint64_t events[4096];
    char events_session[ID_BYTES];
} Network;

Network *network_create(uint64_t seed);
void network_destroy(Network *network);

// From the body of POST /v1/sessions. The test storms can be named.
Listing network_create_session(Network *network, const char *request);

Client *network_add_client(Network *network, const Listing *session, bool is_player,
                           bool wants_json);

// Abandons any connection that the client has, and opens another that resumes where it left off.
void network_connect(Network *network, Client *client);
void network_drop(Network *network, Client *client);
void network_say(Client *client, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Fails the test if a client gets an event out of turn, or a frame that it cannot decode.
void network_run(Network *network, int ticks);

// False once the session has gone.
bool network_listing(Network *network, const char *id, Listing *listing);

// For network.c: what a client does with a message from the server.
void client_hear(Network *network, Client *client, const WebSocketEvent *message);
