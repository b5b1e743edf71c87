// A request reads the same in one piece as in many, and what is read from it is sound text.
#include "base/text.h"
#include "net/internal/http_parser.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_HEADER_BYTES = 2048,
    MAX_BODY_BYTES = 256
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void describe(HttpRequest *request, Buffer *out) {
    AddressRanges proxies;
    Address peer;
    Error error;
    address_ranges_parse("10.0.0.0/8, ::1", &proxies, &error);
    address_parse("10.0.0.1", &peer);
    http_request_set_client(request, peer, &proxies);
    char client[ADDRESS_TEXT_BYTES];
    address_format(http_client(request), client);

    const char *path = http_path(request);
    const char *limit = http_query(request, "limit");
    if (*path != '/' || !text_is_utf8(path, strlen(path)) ||
        (limit && !text_is_utf8(limit, strlen(limit))) ||
        http_body(request)->size > MAX_BODY_BYTES) {
        abort();
    }
    buffer_printf(out, "%s %s %s %s %d ", http_method(request), path, limit ? limit : "", client,
                  http_list_has(http_header(request, "Connection"), "upgrade"));
    buffer_append(out, http_body(request)->data, http_body(request)->size);
}

// Leaves `out` empty unless the request is accepted.
static void read_in_pieces(const uint8_t *data, size_t size, size_t piece, Buffer *out) {
    HttpRequest *request = http_request_create();
    HttpParser *parser = http_parser_create(request, MAX_HEADER_BYTES, MAX_BODY_BYTES);
    HttpProgress progress = HTTP_INCOMPLETE;
    for (size_t at = 0, used = 0;
         at < size && progress != HTTP_COMPLETE && progress != HTTP_REFUSED; at += used) {
        progress = http_parser_feed(parser, (const char *)data + at,
                                    size - at < piece ? size - at : piece, &used);
    }
    if (progress == HTTP_COMPLETE) {
        describe(request, out);
    }
    http_parser_free(parser);
    http_request_free(request);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer whole = {0};
    Buffer pieces = {0};
    read_in_pieces(data, size, size, &whole);
    read_in_pieces(data, size, 1 + size % 7, &pieces);
    if (!buffer_equal(&whole, &pieces)) {
        abort();
    }
    buffer_free(&whole);
    buffer_free(&pieces);
    return 0;
}
