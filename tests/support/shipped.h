// The storms and yards that come with the game.
#pragma once

#include "content/storm_file.h"
#include "content/yard_file.h"
#include "sim/trial.h"

#include <criterion/criterion.h>
#include <stdio.h>

static inline Storm shipped_storm(const char *name) {
    char path[512];
    Storm storm;
    Error error = {0};
    snprintf(path, sizeof path, SOURCE_DIR "/storms/%s.json", name);
    cr_assert(storm_read(path, &storm, &error), "%s", error.message);
    return storm;
}

static inline Yard shipped_yard(const char *name) {
    char path[512];
    Yard yard;
    Error error = {0};
    snprintf(path, sizeof path, SOURCE_DIR "/storms/yards/%s.json", name);
    cr_assert(yard_read(path, &yard, &error), "%s", error.message);
    return yard;
}

static inline Scenario scenario_of_rig(const Storm *storm, const Yard *yard, const Rig *rig,
                                       uint64_t seed) {
    Scenario scenario = {
        .plan = {.tension = rig->tension, .porosity = cloth_porosities[rig->cloth]},
        .seconds = storm ? storm->seconds : 4,
        .storm = storm,
        .yard = yard,
        .seed = seed};
    for (int i = 0; i < SAIL_CORNERS; i++) {
        const Anchor *anchor = &yard->anchors[rig->corners[i].anchor];
        scenario.plan.corners[i] =
            (CornerPlan){anchor->at, hardware_ratings[rig->corners[i].hardware], 1};
        scenario.trees[i] = anchor->tree;
    }
    return scenario;
}
