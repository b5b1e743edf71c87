#include "net/http_server.h"
#include "net/rate_limiter.h"

#include <criterion/criterion.h>
#include <string.h>

static Address parsed(const char *text) {
    Address address;
    cr_assert(address_parse(text, &address));
    return address;
}

Test(address, reads_ranges_and_refuses_bad_ones) {
    AddressRanges ranges;
    Error error = {0};
    cr_assert(address_ranges_parse("fd00::/8 192.0.2.0/31", &ranges, &error));
    cr_assert(address_ranges_contain(&ranges, parsed("fdff::1")));
    cr_assert(address_ranges_contain(&ranges, parsed("::ffff:192.0.2.1")));
    cr_assert_not(address_ranges_contain(&ranges, parsed("192.0.2.2")));
    cr_assert_not(address_ranges_parse("10.0.0.0/33", &ranges, &error));
    cr_assert_not(address_ranges_parse("10.0.0.0/", &ranges, &error));
}

Test(address, listens_on_ipv6_and_refuses_bad_addresses) {
    static NetCounters counters;
    uv_loop_t *loop = uv_default_loop();
    NetLoop *net = net_loop_create(loop, &counters);
    HttpConfig config = http_default_config();
    Error error = {0};
    config.listen = "127.0.0.1:65536";
    cr_assert_null(http_server_start(net, &config, NULL, NULL, &error));
    cr_assert_str_eq(error.code, "bad_address");
    config.listen = "[::1]:0";
    HttpServer *server = http_server_start(net, &config, NULL, NULL, &error);
    if (server) {
        cr_assert_not_null(strstr(http_server_address(server), "[::1]:"));
        http_server_close(server);
    }
    net_loop_close(net);
    uv_run(loop, UV_RUN_DEFAULT);
    net_loop_free(net);
    cr_assert_eq(uv_loop_close(loop), 0);
    if (!server) {
        cr_assert_str_eq(error.code, "cannot_listen");
        cr_skip_test("this machine has no IPv6 loopback");
    }
}

Test(rate_limiter, refills_per_subscriber_and_outlasts_a_flood_of_addresses) {
    RateLimiter *limiter = rate_limiter_create(2, 1000, 16);
    Address heavy = parsed("2001:db8::1");
    cr_assert(rate_limiter_take(limiter, heavy, 0));
    cr_assert(rate_limiter_take(limiter, parsed("2001:db8::2"), 0));
    for (int i = 0; i < 256; i++) {
        Address light = parsed("192.0.2.0");
        light.bytes[ADDRESS_BYTES - 1] = (uint8_t)i;
        cr_assert(rate_limiter_take(limiter, light, 0));
    }
    cr_assert_eq(rate_limiter_wait_ms(limiter, heavy, 400), 600);
    cr_assert_not(rate_limiter_take(limiter, heavy, 999));
    cr_assert(rate_limiter_take(limiter, heavy, 1000));
    cr_assert_not(rate_limiter_take(limiter, heavy, 1000));
    rate_limiter_free(limiter);
}
