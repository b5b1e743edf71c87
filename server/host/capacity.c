#include "host/capacity.h"

#include "os/clock.h"
#include "sim/maths.h"
#include "sim/world.h"

enum {
    TRIAL_SAILS = KERNEL_MAX_LANES,
    TRIAL_TICKS = 20,
    // The trial's sails hang in still air. A storm brings contact and further passes.
    TRIALS_IN_A_STORM_TICK = 2,
    // What a crew of four with three sails costs beside its cloth: weather, rules, frames, sockets
    // and store.
    OTHER_NS_A_TICK = 85000,
    BUSY_PERCENT = 85
};

// The quickest, since whatever else the machine is doing can only add to a tick.
static uint64_t time_a_sail(const Kernel *kernel) {
    static const SailPlan hypar = {.corners = {{{-2, 4, -2}, SAIL_NEVER_BREAKS, 1},
                                               {{2, 3, -2}, SAIL_NEVER_BREAKS, 1},
                                               {{2, 4, 2}, SAIL_NEVER_BREAKS, 1},
                                               {{-2, 3, 2}, SAIL_NEVER_BREAKS, 1}},
                                   .tension = 1};
    SailModel *model = sail_model_create_roped(WIND_LAW_PLATE, SAIL_CORNERS, SAIL_DEFAULT_GRID);
    Stepper *stepper = stepper_create(kernel);
    Sail *sails[TRIAL_SAILS];
    for (int i = 0; i < TRIAL_SAILS; i++) {
        sails[i] = sail_create(model);
        sail_hang(sails[i], &hypar);
    }
    uint64_t quickest_ns = UINT64_MAX;
    for (int tick = 0; tick < TRIAL_TICKS; tick++) {
        uint64_t began_ns = clock_now_ns();
        stepper_step(stepper, sails, TRIAL_SAILS);
        uint64_t took_ns = clock_now_ns() - began_ns;
        quickest_ns = took_ns < quickest_ns ? took_ns : quickest_ns;
    }
    for (int i = 0; i < TRIAL_SAILS; i++) {
        sail_destroy(sails[i]);
    }
    stepper_destroy(stepper);
    sail_model_destroy(model);
    return quickest_ns / TRIAL_SAILS;
}

int capacity_of_a_worker(const Kernel *kernel) {
    const uint64_t spare_ns = (uint64_t)NS_PER_SECOND / TICKS_PER_SECOND * BUSY_PERCENT / 100;
    uint64_t cloth_ns = time_a_sail(kernel) * MAX_SAILS * TRIALS_IN_A_STORM_TICK;
    int sessions = (int)(spare_ns / (cloth_ns + OTHER_NS_A_TICK));
    return sessions > CAPACITY_LEAST_SESSIONS ? sessions : CAPACITY_LEAST_SESSIONS;
}
