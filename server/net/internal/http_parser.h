// Reads one request with llhttp, adding the limits and the strictness that it lacks.
#pragma once

#include "net/internal/http_request.h"

#include <llhttp.h>

typedef enum HttpProgress {
    HTTP_INCOMPLETE,
    HTTP_WANTS_CONTINUE, // Incomplete, and the client waits for "100 Continue".
    HTTP_COMPLETE,
    HTTP_REFUSED
} HttpProgress;

typedef struct HttpParser {
    llhttp_t llhttp;
    HttpRequest *request; // The caller's to free.
    size_t max_header_bytes;
    size_t max_body_bytes;
    Buffer target;
    HttpHeader header;
    size_t framing_bytes; // All but the body.
    const char *checked;  // How far into the present input the framing has been checked.
    char last_framing_byte;
    bool head_complete;
    bool wants_continue;
    int refusal_status;
    Error refusal;
} HttpParser;

HttpParser *http_parser_create(HttpRequest *request, size_t max_header_bytes,
                               size_t max_body_bytes);
void http_parser_free(HttpParser *parser);

// Stops at the end of the request, and says in `used` how far that was.
HttpProgress http_parser_feed(HttpParser *parser, const char *bytes, size_t size, size_t *used);
