#include "remote/link.h"

#include "base/memory.h"
#include "base/text.h"

#include <curl/curl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char sessions_path[] = "/v1/sessions/";

bool link_is_token(const char *text) {
    size_t size = strspn(text, "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return size > 0 && size < LINK_TOKEN_BYTES && text[size] == '\0';
}

// Leaves `out` empty if the URL has no such part.
static void copy_part(CURLU *url, CURLUPart part, unsigned flags, char out[LINK_MAX_BYTES]) {
    char *text = NULL;
    curl_url_get(url, part, &text, flags);
    text_copy(out, LINK_MAX_BYTES, text ? text : "");
    curl_free(text);
}

static bool cut_suffix(char *text, const char *suffix) {
    size_t size = strlen(text);
    if (size < strlen(suffix) || strcmp(text + size - strlen(suffix), suffix) != 0) {
        return false;
    }
    text[size - strlen(suffix)] = '\0';
    return true;
}

static bool take_token(char token[LINK_TOKEN_BYTES], char *text, const char *what, Error *error) {
    char *end = text;
    for (const char *letter = text; *letter; letter++) {
        if (*letter != ' ' && *letter != '-') {
            *end++ = *letter;
        }
    }
    *end = '\0';
    text_copy(token, LINK_TOKEN_BYTES, text);
    return link_is_token(text) ||
           error_set(error, "bad_link", "the link's %s must be letters and digits", what);
}

static bool read_server(CURLU *url, Link *link, Error *error) {
    static const char *const schemes[] = {"http", "https", "ws", "wss"};
    char part[LINK_MAX_BYTES];
    copy_part(url, CURLUPART_SCHEME, 0, part);
    int scheme = text_find(schemes, COUNT_OF(schemes), part);
    if (scheme < 0) {
        return error_set(error, "bad_link", "the link must start with http, https, ws or wss");
    }
    link->secure = scheme % 2 == 1;
    copy_part(url, CURLUPART_USER, 0, part);
    if (*part) {
        return error_set(error, "bad_link", "the link must not hold a user name");
    }
    char port[LINK_MAX_BYTES];
    copy_part(url, CURLUPART_PORT, 0, port);
    link->port = *port ? (int)strtol(port, NULL, 10) : link->secure ? 443 : 80;
    copy_part(url, CURLUPART_HOST, 0, part);
    snprintf(link->authority, sizeof link->authority, "%s%s%s", part, *port ? ":" : "", port);
    bool bracketed = cut_suffix(part, "]");
    text_copy(link->host, sizeof link->host, part + bracketed);
    return true;
}

static bool read_path(CURLU *url, Link *link, Error *error) {
    char *path = link->prefix;
    copy_part(url, CURLUPART_PATH, 0, path);
    cut_suffix(path, "/");
    char *session = strstr(path, sessions_path);
    if (session) {
        *session = '\0';
        char *id = session + strlen(sessions_path);
        cut_suffix(id, "/stream");
        return take_token(link->ticket.id, id, "session id", error);
    }
    if (!cut_suffix(path, "/index.html")) {
        cut_suffix(path, "/tv");
    }
    return true;
}

static bool read_fragment(CURLU *url, Ticket *ticket, Error *error) {
    char fragment[LINK_MAX_BYTES];
    copy_part(url, CURLUPART_FRAGMENT, CURLU_URLDECODE, fragment);
    bool valid = true;
    for (char *rest = fragment; valid && rest;) {
        char *value = strsep(&rest, "&");
        const char *name = strsep(&value, "=");
        if (value && strcmp(name, "join") == 0) {
            valid = take_token(ticket->code, value, "code", error);
        } else if (value && strcmp(name, "watch") == 0) {
            valid = take_token(ticket->id, value, "session id", error);
        } else if (strcmp(name, "replay") == 0) {
            valid = error_set(error, "bad_link", "that is a replay's link; open it in a browser");
        }
    }
    return valid;
}

bool link_parse(const char *text, Link *link, Error *error) {
    *link = (Link){0};
    char whole[LINK_MAX_BYTES];
    if (snprintf(whole, sizeof whole, "%s%s", strstr(text, "://") ? "" : "http://", text) >=
        LINK_MAX_BYTES) {
        return error_set(error, "bad_link", "the link is over %d bytes", LINK_MAX_BYTES - 1);
    }
    CURLU *url = curl_url();
    CURLUcode status = curl_url_set(url, CURLUPART_URL, whole, CURLU_NON_SUPPORT_SCHEME);
    bool valid = status == CURLUE_OK
                     ? read_server(url, link, error) && read_path(url, link, error) &&
                           read_fragment(url, &link->ticket, error)
                     : error_set(error, "bad_link", "\"%.100s\" is not a link: %s", text,
                                 curl_url_strerror(status));
    curl_url_cleanup(url);
    return valid;
}
