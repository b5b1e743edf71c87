#include "load/ledger.h"
#include "load/report.h"
#include "stream/encoder.h"

#include <criterion/criterion.h>
#include <string.h>

enum {
    FRAMES = 12,
    KEYFRAME_EVERY = 4
};

static Buffer packed[FRAMES];
static Ledger ledger;
static Error error;

static void set_up(void) {
    static Frame frame = {.player_count = 1, .players = {{.seat = 2}}};
    FrameEncoder *encoder = frame_encoder_create();
    for (int i = 0; i < FRAMES; i++) {
        frame.tick = 2 * i;
        frame.players[0].ack = i * i;
        frame_encode(encoder, &frame, i % KEYFRAME_EVERY == 0, &packed[i]);
    }
    frame_encoder_destroy(encoder);
}

static void tear_down(void) {
    for (int i = 0; i < FRAMES; i++) {
        buffer_free(&packed[i]);
    }
}

TestSuite(ledger, .init = set_up, .fini = tear_down);

static bool reads(LedgerReader *reader, int index) {
    FrameFacts facts;
    return ledger_check(&ledger, reader, packed[index].data, packed[index].size, &facts, &error) &&
           facts.tick == 2 * index && facts.acks[2] == index * index;
}

Test(ledger, decodes_each_frame_once_for_readers_who_lag_or_skip) {
    LedgerReader leader = {0};
    LedgerReader laggard = {0};
    LedgerReader skipper = {0};
    for (int i = 0; i < FRAMES; i++) {
        cr_assert(reads(&leader, i));
        cr_assert(i < 2 || reads(&laggard, i - 2));
        cr_assert((i > 1 && i < 2 * KEYFRAME_EVERY) || reads(&skipper, i));
    }
    cr_assert_eq(ledger.decoded_frames, FRAMES);
    ledger_leave(&leader);
    ledger_leave(&laggard);
    ledger_leave(&skipper);
    cr_assert(LIST_EMPTY(&ledger.runs));
}

Test(ledger, catches_a_missing_delta) {
    LedgerReader whole = {0};
    LedgerReader broken = {0};
    cr_assert(reads(&whole, 0) && reads(&whole, 1) && reads(&broken, 0));
    cr_assert_not(reads(&broken, 2));
    cr_assert_str_eq(error.message, "two viewers' frames differ");
    cr_assert_not(reads(&broken, 3));
    cr_assert(reads(&broken, KEYFRAME_EVERY));
    ledger_leave(&whole);
    ledger_leave(&broken);
}

Test(ledger, keeps_apart_two_streams_that_share_a_keyframe) {
    LedgerReader one = {.stream = 1};
    LedgerReader other = {.stream = 2};
    cr_assert(reads(&one, 0) && reads(&one, 1) && reads(&other, 0));
    FrameFacts facts;
    cr_assert(ledger_check(&ledger, &other, packed[2].data, packed[2].size, &facts, &error));
    cr_assert_eq(ledger.decoded_frames, 4);
    ledger_leave(&one);
    ledger_leave(&other);
}

Test(histogram, gives_quantiles_within_one_percent) {
    static Histogram histogram;
    for (uint64_t duration_us = 1; duration_us <= 100000; duration_us++) {
        histogram_add(&histogram, duration_us);
    }
    cr_assert_float_eq(histogram_quantile_ms(&histogram, 0.001), 0.1, 0.0011);
    cr_assert_float_eq(histogram_quantile_ms(&histogram, 0.5), 50, 0.5);
    cr_assert_float_eq(histogram_quantile_ms(&histogram, 0.99), 99, 0.99);
    cr_assert_eq(histogram_quantile_ms(&histogram, 1), 100);
}

Test(report, fails_for_an_absentee_or_a_lost_event_but_not_a_missed_frame) {
    static Report report;
    RoleReport *spectators = &report.roles[ROLE_SPECTATOR];
    spectators->wanted = 2;
    cr_assert_not(report_passed(&report, &error));
    cr_assert_str_eq(error.message, "spectators: only 0 of 2 joined");
    spectators->joined = 2;
    spectators->missed_frames = 5;
    cr_assert(report_passed(&report, &error));
    spectators->feeds.lost_events = 1;
    cr_assert_not(report_passed(&report, &error));
}
