#include "base/memory.h"
#include "remote/link.h"
#include "remote/upgrade.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

Test(link, takes_every_form) {
    static const char *const cases[][2] = {
        {"localhost:8080", "plain localhost 8080 localhost:8080 [] [] []"},
        {"HTTPS://yard.test/", "secure yard.test 443 yard.test [] [] []"},
        {"http://[::1]:81/tv?overlay", "plain ::1 81 [::1]:81 [] [] []"},
        {"https://yard.test/a/b/#join=kpt-rwx",
         "secure yard.test 443 yard.test [/a/b] [] [kptrwx]"},
        {"yard.test/index.html#join=KPT%20RWX", "plain yard.test 80 yard.test [] [] [KPTRWX]"},
        {"http://yard.test/a/?x=1#watch=0f&y", "plain yard.test 80 yard.test [/a] [0f] []"},
        {"wss://yard.test:9/a/v1/sessions/0f/stream",
         "secure yard.test 9 yard.test:9 [/a] [0f] []"},
        {"ws://yard.test/v1/sessions/0f/#join=AB", "plain yard.test 80 yard.test [] [0f] [AB]"},
        {"http://yard.test/hdtv/tv/", "plain yard.test 80 yard.test [/hdtv] [] []"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Link link;
        Error error = {0};
        cr_assert(link_parse(cases[i][0], &link, &error), "%s: %s", cases[i][0], error.message);
        char parts[LINK_MAX_BYTES];
        snprintf(parts, sizeof parts, "%s %s %d %s [%s] [%s] [%s]",
                 link.secure ? "secure" : "plain", link.host, link.port, link.authority,
                 link.prefix, link.ticket.id, link.ticket.code);
        cr_assert_str_eq(parts, cases[i][1]);
    }
}

Test(link, names_what_is_wrong) {
    char too_long[2 * LINK_MAX_BYTES] = {0};
    memset(too_long, 'a', sizeof too_long - 1);
    const char *const cases[][2] = {
        {"", "not a link"},
        {"http://yard.test:99999", "not a link"},
        {"http://yard.test/a\r\nX: y", "not a link"},
        {"ftp://yard.test", "http, https, ws or wss"},
        {"http://sam:secret@yard.test", "user name"},
        {"http://yard.test/#join=", "code"},
        {"http://yard.test/#watch=../x", "session id"},
        {"http://yard.test/#replay=0f", "browser"},
        {too_long, "over 1023 bytes"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Link link;
        Error error = {0};
        cr_assert_not(link_parse(cases[i][0], &link, &error), "%s", cases[i][0]);
        cr_assert_not_null(strstr(error.message, cases[i][1]), "%s", error.message);
    }
}

#define SWITCHING                                                                                  \
    "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"

Test(upgrade, tells_a_good_answer_from_one_worth_retrying_and_a_refusal) {
    static const char *const cases[][2] = {
        {SWITCHING "sec-websocket-accept: k=\r\nSec-WebSocket-Protocol: hardyards.v1\r\n\r\n",
         "ok"},
        {SWITCHING "Sec-WebSocket-Accept: x=\r\nSec-WebSocket-Protocol: hardyards.v1\r\n\r\n",
         "refused"},
        {SWITCHING "Sec-WebSocket-Accept: k=\r\n\r\n", "refused"},
        {"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n", "session_not_found"},
        {"HTTP/1.1 429 Too Many Requests\r\nContent-Length: 0\r\n\r\n", "unreachable"},
        {"HTTP/1.1 502 \r\nContent-Length: 9\r\n\r\n", "unreachable"},
        {"HTTP/1.1 200 OK\r\n\r\n", "refused"},
        {"SSH-2.0\r\n\r\n", "refused"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Error error = {0};
        bool good = upgrade_check_answer(cases[i][0], strlen(cases[i][0]), "k=", &error);
        cr_assert_str_eq(good ? "ok" : error.code, cases[i][1], "case %d: %s", i, error.message);
    }
}
