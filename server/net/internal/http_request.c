#include "net/internal/http_request.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

HttpRequest *http_request_create(void) {
    return memory_alloc(1, sizeof(HttpRequest));
}

void http_request_free(HttpRequest *request) {
    if (!request) {
        return;
    }
    for (int i = 0; i < request->header_count; i++) {
        buffer_free(&request->headers[i].name);
        buffer_free(&request->headers[i].value);
    }
    free(request->headers);
    buffer_free(&request->path);
    buffer_free(&request->query);
    buffer_free(&request->body);
    buffer_free(&request->response_headers);
    free(request);
}

static bool is_space(int character) {
    return character == ' ' || character == '\t';
}

static HttpHeader *find_header(const HttpRequest *request, const char *name) {
    for (int i = 0; i < request->header_count; i++) {
        if (strcasecmp(buffer_text(&request->headers[i].name), name) == 0) {
            return &request->headers[i];
        }
    }
    return NULL;
}

bool http_request_add_header(HttpRequest *request, HttpHeader *header) {
    Buffer *value = &header->value;
    while (value->size > 0 && is_space(value->data[value->size - 1])) {
        buffer_truncate(value, value->size - 1);
    }
    HttpHeader *earlier = find_header(request, buffer_text(&header->name));
    if (earlier) {
        buffer_printf(&earlier->value, ", %s", buffer_text(value));
        buffer_free(&header->name);
        buffer_free(value);
        return true;
    }
    if (request->header_count == HTTP_MAX_HEADERS) {
        return false;
    }
    request->headers =
        memory_resize(request->headers, (size_t)request->header_count + 1, sizeof(HttpHeader));
    request->headers[request->header_count++] = *header;
    *header = (HttpHeader){0};
    return true;
}

// Appends the decoded text and a NUL. A '%' that starts no escape stands for itself, as it does
// in browsers.
static bool append_decoded(Buffer *out, const char *text, size_t size, bool plus_is_space) {
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = text[i] == '+' && plus_is_space ? ' ' : (uint8_t)text[i];
        if (byte == '%' && i + 2 < size && isxdigit((uint8_t)text[i + 1]) &&
            isxdigit((uint8_t)text[i + 2])) {
            byte = (uint8_t)strtol((char[]){text[i + 1], text[i + 2], 0}, NULL, 16);
            i += 2;
        }
        if (byte == 0) {
            return false;
        }
        buffer_append(out, &byte, 1);
    }
    buffer_append(out, "", 1);
    return true;
}

static bool decode_query(Buffer *out, const char *query) {
    while (*query == '?' || *query == '&') {
        query++;
        size_t name_size = strcspn(query, "=&#");
        const char *value = query + name_size + (query[name_size] == '=');
        size_t value_size = strcspn(value, "&#");
        if (!append_decoded(out, query, name_size, true) ||
            !append_decoded(out, value, value_size, true)) {
            return false;
        }
        query = value + value_size;
    }
    return text_is_utf8(out->data, out->size);
}

bool http_request_set_target(HttpRequest *request, const char *target) {
    if (target[0] != '/') {
        // The absolute form, "http://host/path", which a server has to accept.
        const char *scheme_end = strstr(target, "://");
        if (!scheme_end) {
            return false;
        }
        target = scheme_end + strlen("://");
        target += strcspn(target, "/?#");
    }
    size_t path_size = strcspn(target, "?#");
    if (path_size == 0) {
        buffer_append(&request->path, "/", 1);
    }
    return append_decoded(&request->path, target, path_size, false) &&
           text_is_utf8(request->path.data, request->path.size) &&
           decode_query(&request->query, target + path_size);
}

bool http_list_next(const char **list, HttpItem *item) {
    if (!*list) {
        return false;
    }
    item->text = *list + strspn(*list, ", \t");
    item->size = strcspn(item->text, ",");
    *list = item->text + item->size;
    while (item->size > 0 && is_space(item->text[item->size - 1])) {
        item->size--;
    }
    return item->size > 0;
}

bool http_list_has(const char *list, const char *token) {
    for (HttpItem item; http_list_next(&list, &item);) {
        if (item.size == strlen(token) && strncasecmp(item.text, token, item.size) == 0) {
            return true;
        }
    }
    return false;
}

// Some proxies add the port: "192.0.2.1:4711", "[2001:db8::1]:4711".
static bool parse_forwarded(HttpItem item, Address *address) {
    char text[2 * ADDRESS_TEXT_BYTES];
    snprintf(text, sizeof text, "%.*s", (int)item.size, item.text);
    if (address_parse(text, address)) {
        return true;
    }
    bool bracketed = text[0] == '[';
    text[strcspn(text, bracketed ? "]" : ":")] = 0;
    return address_parse(text + bracketed, address);
}

void http_request_set_client(HttpRequest *request, Address peer, const AddressRanges *proxies) {
    request->client = peer;
    if (!address_ranges_contain(proxies, peer)) {
        return;
    }
    // Each proxy appends its own peer, so the client is the last entry that is not a proxy.
    // Whatever comes before that is the client's own invention.
    const char *list = http_header(request, "X-Forwarded-For");
    for (HttpItem item; http_list_next(&list, &item);) {
        Address address;
        if (!parse_forwarded(item, &address)) {
            request->client = peer;
        } else if (!address_ranges_contain(proxies, address) ||
                   address_ranges_contain(proxies, request->client)) {
            request->client = address;
        }
    }
    request->client_is_proxy = address_ranges_contain(proxies, request->client);
}

const char *http_method(const HttpRequest *request) {
    return request->method;
}

const char *http_path(const HttpRequest *request) {
    return buffer_text(&request->path);
}

const char *http_query(const HttpRequest *request, const char *name) {
    const char *entry = buffer_text(&request->query);
    const char *end = entry + request->query.size;
    while (entry < end) {
        const char *value = entry + strlen(entry) + 1;
        if (strcmp(entry, name) == 0) {
            return value;
        }
        entry = value + strlen(value) + 1;
    }
    return NULL;
}

const char *http_header(const HttpRequest *request, const char *name) {
    const HttpHeader *header = find_header(request, name);
    return header ? buffer_text(&header->value) : NULL;
}

const Buffer *http_body(const HttpRequest *request) {
    return &request->body;
}

Address http_client(const HttpRequest *request) {
    return request->client;
}
