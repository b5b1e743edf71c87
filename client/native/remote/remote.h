// A server: where it is, whom to trust for it, and its HTTP routes. Every call here blocks.
#pragma once

#include "base/json.h"
#include "command/options.h"
#include "remote/link.h"

#include <netdb.h>
#include <openssl/types.h>

enum {
    REMOTE_TIMEOUT_MS = 10000
};

typedef struct Remote {
    Link link;
    struct addrinfo *addresses;
    SSL_CTX *tls; // NULL unless the link is secure.
    void *http;
} Remote;

// The --ca option, which every command has.
Option remote_ca_option(const char **ca_file);

// With a `ca_file`, its certificates are trusted instead of the system's. A link's code is looked
// up, so `link.ticket.id` is empty only if the link names no session. Close it even on failure.
bool remote_open(Remote *remote, const char *url, const char *ca_file, Error *error);
void remote_close(Remote *remote);

// POSTs `body`, or GETs if it is NULL. NULL, with the server's own words, unless it gives 2xx.
cJSON *remote_request(Remote *remote, const char *path, const char *body, Error *error);

// As remote_request, for a route that names a session.
bool remote_ticket(Remote *remote, const char *path, const char *body, Ticket *ticket,
                   Error *error);
bool remote_read_ticket(const cJSON *json, Ticket *ticket, Error *error);

// The result that the server has kept of a finished session, or NULL.
cJSON *remote_result(Remote *remote, const char *id);
