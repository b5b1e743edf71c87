// One HTTP request and its response.
//
// A request, and every text read from it, lives until it is answered: by an http_respond function,
// ws_accept or static_files_serve. That may be after the handler has returned, on the same thread.
// If the client has gone by then, the answer is dropped.
#pragma once

#include "base/json.h"
#include "net/address.h"

typedef struct HttpRequest HttpRequest;

// In capitals. HEAD reads as "GET", and the body of its response is left out.
const char *http_method(const HttpRequest *request);

// Decoded, valid UTF-8, starting with '/', and without the query.
const char *http_path(const HttpRequest *request);

// The first query parameter of that name, decoded and valid UTF-8, or NULL.
const char *http_query(const HttpRequest *request, const char *name);

// A header by its name in any case, or NULL. Repeated headers are joined with ", ".
const char *http_header(const HttpRequest *request, const char *name);

const Buffer *http_body(const HttpRequest *request);

// The peer's address or, if that is a trusted proxy, the one that it forwards for.
Address http_client(const HttpRequest *request);

// Adds a header to the coming response. Control characters in `value` become spaces.
void http_add_header(HttpRequest *request, const char *name, const char *value);

// `content_type` may be NULL when there is no body. The body need not outlive the call.
void http_respond(HttpRequest *request, int status, const char *content_type, const void *body,
                  size_t size);

// Deletes `json`.
void http_respond_json(HttpRequest *request, int status, cJSON *json);

// Responds with {"error": {"code", "message"}}.
void http_respond_error(HttpRequest *request, int status, const char *code, const char *message);
