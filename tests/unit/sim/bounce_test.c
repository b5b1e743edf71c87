#include "base/memory.h"
#include "sim/bounce.h"

#include <criterion/criterion.h>
#include <math.h>

#define EXPECT_NEAR(actual, expected)                                                              \
    cr_expect_float_eq(actual, expected, 1e-5, "row %d: %s", i, #actual)

static const struct {
    double height, stiffness;
    HopTimings timings;
} hop_timings[] = {
    {0.5, 40, {0.5463189, 2, 2.546319, 0.2145524, 0.1850781, 1, 0.025, 6.324555}},
    {1, 400, {0.1606137, 2.828427, 2.989041, 0.05373419, 0.07325486, 1.414214, 0.0025, 20}},
    {0.1, 4, {2.411865, 0.8944272, 3.306292, 0.7294773, 0.5854102, 0.4472136, 0.25, 2}},
    {0, 40, {0.9934588, 0, 0.9934588, 1, 0.05, 0, 0.025, 6.324555}},
};

typedef struct Moment {
    double height, stiffness, restitution, when;
    BounceState state;
} Moment;

static const Moment hops[] = {
    {0.5, 40, 1, 0.05, {-0.1216732, 0.1216732, 0.6574155, -0.8069521, 4.866928, 0, true, false}},
    {0.5, 40, 1, 0.3, {0.193907, 0, 0, 0.7824232, 0, 0, false, false}},
    {0.5, 40, 1, 0.7, {0.4721274, 0, 0, -0.2361043, 0, 0, false, false}},
    {0.5, 40, 1, -0.9, {-0.1839804, 0.1839804, 0.9940688, -0.1183629, 7.359214, 0, true, false}},
    {1, 400, 1, 0.05, {-0.01571622, 0.01571622, 0.2145417, 1.390192, 6.286488, 0, true, false}},
    {1, 400, 1, 0.3, {0.77008, 0, 0, 0.678115, 0, 0, false, false}},
    {1, 400, 1, 0.7, {0.8660962, 0, 0, -0.5175013, 0, 0, false, false}},
    {1, 400, 1, -0.9, {0.18601, 0, 0, 1.275923, 0, 0, false, false}},
    {0.1, 4, 1, 0.05, {-0.08613175, 0.08613175, 0.1471306, -0.5853108, 0.344527, 0, true, false}},
    {0.1, 4, 1, 0.3, {-0.5551429, 0.5551429, 0.9482973, -0.2784801, 2.220572, 0, true, false}},
    {0.1, 4, 1, 0.7, {-0.04804442, 0.04804442, 0.08206967, 0.5355892, 0.1921777, 0, true, false}},
    {0.1, 4, 1, -0.9, {-0.1900143, 0.1900143, 0.3245831, -0.6600052, 0.7600571, 0, true, false}},
    {0,
     40,
     1,
     0.05,
     {-0.001223587, 0.001223587, 0.02447174, -0.04885988, 0.04894348, 0, true, false}},
    {0, 40, 1, 0.3, {-0.03272542, 0.03272542, 0.6545085, -0.1503752, 1.309017, 0, true, false}},
    {0, 40, 1, 0.7, {-0.03272542, 0.03272542, 0.6545085, 0.1503752, 1.309017, 0, true, false}},
    {0, 40, 1, -0.9, {-0.004774575, 0.004774575, 0.0954915, -0.09293701, 0.190983, 0, true, false}},
};

static const Moment drops[] = {
    {1, 40, 0.6, 0.5, {0.875, 0, 0, -0.5, 0, 0, false, false}},
    {1, 40, 0.6, 1.2, {0.28, 0, 0, -1.2, 0, 0, false, false}},
    {1, 40, 0.6, 1.6, {-0.221683, 0.221683, 0.8867318, -0.6911097, 8.867318, 0, true, false}},
    {1, 40, 0.6, 2.5, {0.3165818, 0, 0, 0.2946802, 0, 1, false, false}},
    {1, 40, 0.6, 4, {-0.1446667, 0.1446667, 0.5786669, 0.4149638, 5.786669, 1, true, false}},
    {1, 40, 0.6, 60, {-0.025, 0.025, 0, 0, 1, 6, true, true}},
    {0.5, 200, 0.85, 0.5, {0.375, 0, 0, -0.5, 0, 0, false, false}},
    {0.5,
     200,
     0.85,
     1.2,
     {-0.03154078, 0.03154078, 0.4156269, 0.9295792, 6.308155, 0, true, false}},
    {0.5, 200, 0.85, 1.6, {0.2450265, 0, 0, 0.4821275, 0, 1, false, false}},
    {0.5, 200, 0.85, 2.5, {0.2739413, 0, 0, -0.4178725, 0, 1, false, false}},
    {0.5, 200, 0.85, 4, {0.254788, 0, 0, -0.1114906, 0, 2, false, false}},
    {0.5, 200, 0.85, 60, {-0.005, 0.005, 0, 0, 1, 15, true, true}},
    {0.3, 10, 0, 0.5, {0.175, 0, 0, -0.5, 0, 0, false, false}},
    {0.3, 10, 0, 1.2, {-0.31638, 0.31638, 0.8678048, -0.4814528, 3.1638, 0, true, false}},
    {0.3, 10, 0, 1.6, {-0.3103416, 0.3103416, 0.8512418, 0.5075077, 3.103416, 0, true, false}},
    {0.3, 10, 0, 2.5, {-0.1, 0.1, 0, 0, 1, 1, true, true}},
    {0.3, 10, 0, 4, {-0.1, 0.1, 0, 0, 1, 1, true, true}},
    {0.3, 10, 0, 60, {-0.1, 0.1, 0, 0, 1, 1, true, true}},
};

static const struct {
    double height, stiffness, restitution;
    DropTimings timings;
    double first_apex;
} drop_timings[] = {
    {1, 40, 0.6, {6, 8.375418}, 2.79468},
    {0.5, 200, 0.85, {15, 14.75186}, 2.082128},
    {0.3, 10, 0, {1, 0.7745967}, 0},
};

static void expect_moments(const Moment *moments, int count, BounceState (*at)(Bouncer, double)) {
    for (int i = 0; i < count; i++) {
        const Moment *row = &moments[i];
        BounceState state =
            at(bouncer_make(row->height, row->stiffness, row->restitution), row->when);
        EXPECT_NEAR(state.altitude, row->state.altitude);
        EXPECT_NEAR(state.compression, row->state.compression);
        EXPECT_NEAR(state.squeeze, row->state.squeeze);
        EXPECT_NEAR(state.velocity, row->state.velocity);
        EXPECT_NEAR(state.load, row->state.load);
        cr_expect(state.bounce == row->state.bounce && state.contact == row->state.contact &&
                      state.resting == row->state.resting,
                  "row %d", i);
    }
}

Test(bounce, a_steady_hop) {
    expect_moments(hops, COUNT_OF(hops), bounce_hop);
    for (int i = 0; i < COUNT_OF(hop_timings); i++) {
        HopTimings hop =
            bounce_hop_timings(bouncer_make(hop_timings[i].height, hop_timings[i].stiffness, 1));
        HopTimings expected = hop_timings[i].timings;
        EXPECT_NEAR(hop.contact, expected.contact);
        EXPECT_NEAR(hop.flight, expected.flight);
        EXPECT_NEAR(hop.cycle, expected.cycle);
        EXPECT_NEAR(hop.duty, expected.duty);
        EXPECT_NEAR(hop.depth, expected.depth);
        EXPECT_NEAR(hop.takeoff, expected.takeoff);
        EXPECT_NEAR(hop.sag, expected.sag);
        EXPECT_NEAR(hop.omega, expected.omega);
    }
}

Test(bounce, a_drop) {
    expect_moments(drops, COUNT_OF(drops), bounce_drop);
    for (int i = 0; i < COUNT_OF(drop_timings); i++) {
        Bouncer bouncer = bouncer_make(drop_timings[i].height, drop_timings[i].stiffness,
                                       drop_timings[i].restitution);
        DropTimings drop = bounce_drop_timings(bouncer);
        cr_expect_eq(drop.bounces, drop_timings[i].timings.bounces);
        EXPECT_NEAR(drop.settle_time, drop_timings[i].timings.settle_time);
        EXPECT_NEAR(bounce_apex_time(bouncer, 1), drop_timings[i].first_apex);
        cr_expect_eq(bounce_apex_time(bouncer, 0), 0);
        cr_expect_eq(bounce_apex_time(bouncer, 999), bounce_apex_time(bouncer, drop.bounces - 1));
    }
}

Test(bounce, inputs_are_clamped_and_a_perfect_ball_still_stops) {
    Bouncer wild = bouncer_make(7, -1000, NAN);
    cr_expect(wild.height == 1 && wild.stiffness == 400 && wild.restitution == 1);
    cr_expect_eq(bouncer_make(INFINITY, NAN, -1).height, 0.5);
    cr_expect_eq(bounce_drop_timings(wild).bounces, 200);
}
