#include "base/memory.h"
#include "websocket/handshake.h"
#include "websocket/parser.h"

#include <criterion/criterion.h>
#include <string.h>

#define BYTES(literal) (literal), sizeof(literal) - 1

enum {
    LIMIT_BYTES = 70000
};

// The events must be the same wherever the stream is cut.
static void expect_events(WebSocketRole role, const char *bytes, size_t size, const char *wanted) {
    static const char *const names[] = {"", "text", "binary", "ping", "pong", "close", "fail"};
    for (size_t cut = 0; cut <= size; cut++) {
        Buffer input = {0};
        Buffer seen = {0};
        buffer_append(&input, bytes, size);
        WebSocketParser parser = websocket_parser(role, LIMIT_BYTES);
        for (size_t at = 0; at < size;) {
            WebSocketEvent event;
            at += websocket_parse(&parser, input.data + at, (at < cut ? cut : size) - at, &event);
            if (event.close_code != 0 || event.kind == WEBSOCKET_EVENT_FAILURE) {
                buffer_printf(&seen, "%s %d;", names[event.kind], event.close_code);
            } else if (event.kind != WEBSOCKET_EVENT_NONE) {
                buffer_printf(&seen, "%s %.*s;", names[event.kind], (int)event.size, event.data);
            }
            websocket_event_free(&event);
        }
        cr_assert_str_eq(buffer_text(&seen), wanted, "cut at %zu: %s is not %s", cut,
                         buffer_text(&seen), wanted);
        websocket_parser_free(&parser);
        buffer_free(&input);
        buffer_free(&seen);
    }
}

Test(parser, joins_fragments_around_control_frames) {
    expect_events(WEBSOCKET_CLIENT,
                  BYTES("\x01\x02h\xc3\x89\x02hi\x00\x00\x80\x02\xa9y\x8a\x00\x82\x01z"
                        "\x88\x04\x03\xf4ok\x81\x01x"),
                  "ping hi;text h\xc3\xa9y;pong ;binary z;close 1012;");
}

Test(parser, requires_masks_from_clients_only) {
    static const char masked[] = "\x81\x85\x37\xfa\x21\x3d\x7f\x9f\x4d\x51\x58";
    expect_events(WEBSOCKET_SERVER, BYTES(masked), "text Hello;");
    expect_events(WEBSOCKET_CLIENT, BYTES(masked), "fail 1002;");
    expect_events(WEBSOCKET_SERVER, BYTES("\x81\x01x"), "fail 1002;");
}

Test(parser, names_each_fault_as_soon_as_it_shows) {
    static const struct {
        const char *bytes;
        size_t size;
        const char *wanted;
    } cases[] = {
        {BYTES("\xc1\x00"), "fail 1002;"},
        {BYTES("\x83\x00"), "fail 1002;"},
        {BYTES("\x8b\x00"), "fail 1002;"},
        {BYTES("\x09\x00"), "fail 1002;"},
        {BYTES("\x89\x7e"), "fail 1002;"},
        {BYTES("\x80\x00"), "fail 1002;"},
        {BYTES("\x01\x00\x81\x00"), "fail 1002;"},
        {BYTES("\x82\x7e\x00\x7d"), "fail 1002;"},
        {BYTES("\x82\x7f\0\0\0\0\0\0\xff\xff"), "fail 1002;"},
        {BYTES("\x82\x7f\x80\0\0\0\0\0\0\0"), "fail 1002;"},
        {BYTES("\x82\x7f\0\0\0\0\0\x01\x11\x71"), "fail 1009;"},
        {BYTES("\x02\x01x\x80\x7f\0\0\0\0\0\x01\x11\x70"), "fail 1009;"},
        {BYTES("\x01\x70\xc0"), "fail 1007;"},
        {BYTES("\x01\x70\xe0\x9f"), "fail 1007;"},
        {BYTES("\x01\x70\xed\xa0"), "fail 1007;"},
        {BYTES("\x01\x70\xf0\x8f"), "fail 1007;"},
        {BYTES("\x01\x01\xf4\x00\x70\x90"), "fail 1007;"},
        {BYTES("\x01\x01\xc3\x80\x00"), "fail 1007;"},
        {BYTES("\x88\x00"), "close 1005;"},
        {BYTES("\x88\x02\x03\xf6"), "close 1014;"},
        {BYTES("\x88\x02\x13\x87"), "close 4999;"},
        {BYTES("\x88\x01\x03"), "fail 1002;"},
        {BYTES("\x88\x02\x03\xed"), "fail 1002;"},
        {BYTES("\x88\x02\x03\xf7"), "fail 1002;"},
        {BYTES("\x88\x03\x03\xe8\xff"), "fail 1007;"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        expect_events(WEBSOCKET_CLIENT, cases[i].bytes, cases[i].size, cases[i].wanted);
    }
}

Test(parser, reads_written_frames_in_place) {
    static uint8_t payload[LIMIT_BYTES];
    static const size_t sizes[] = {0, 125, 126, 65535, 65536, LIMIT_BYTES};
    memset(payload, 'p', sizeof payload);
    WebSocketParser parser = websocket_parser(WEBSOCKET_SERVER, LIMIT_BYTES);
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        Buffer frame = {0};
        websocket_append_frame(&frame, WEBSOCKET_BINARY, payload, sizes[i], (uint8_t *)"mask");
        WebSocketEvent event;
        cr_assert_eq(websocket_parse(&parser, frame.data, frame.size, &event), frame.size);
        cr_assert_eq(event.kind, WEBSOCKET_EVENT_BINARY);
        cr_assert_eq(event.size, sizes[i]);
        cr_assert_eq(event.data, frame.data + frame.size - sizes[i]);
        cr_assert_eq(memcmp(event.data, payload, sizes[i]), 0);
        buffer_free(&frame);
    }
}

Test(handshake, gives_the_keys_in_the_standard) {
    char key[WEBSOCKET_KEY_BYTES];
    char accept[WEBSOCKET_ACCEPT_BYTES];
    websocket_client_key((const uint8_t *)"the sample nonce", key);
    cr_assert(websocket_accept_key(key, accept));
    cr_assert_str_eq(accept, "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
    cr_assert_not(websocket_accept_key("c2hvcnQ=", accept));
}
