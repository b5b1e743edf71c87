#include "game/shop.h"

static void corner_points(const Yard *yard, const Rig *rig, Vec3 points[SAIL_CORNERS]) {
    for (int i = 0; i < SAIL_CORNERS; i++) {
        points[i] = yard->anchors[rig->corners[i].anchor].at;
    }
}

void shop_order_corners(const Yard *yard, Rig *rig) {
    Vec3 points[SAIL_CORNERS];
    int order[SAIL_CORNERS];
    corner_points(yard, rig, points);
    sail_ring_order(points, order);
    Rig unordered = *rig;
    for (int i = 0; i < SAIL_CORNERS; i++) {
        rig->corners[i] = unordered.corners[order[i]];
    }
}

float shop_twist(const Yard *yard, const Rig *rig) {
    Vec3 points[SAIL_CORNERS];
    corner_points(yard, rig, points);
    return fabsf(points[0].y + points[2].y - points[1].y - points[3].y) / 2;
}

bool shop_check_rig(const Yard *yard, const Rig *rig, Error *error) {
    if (rig_cost(rig) > RIG_BUDGET) {
        return error_set(error, "over_budget", "that would cost $%d in all, and the crew has $%d",
                         rig_cost(rig), RIG_BUDGET);
    }
    if (rig->corner_count < SAIL_CORNERS) {
        return true;
    }
    Vec3 points[SAIL_CORNERS];
    corner_points(yard, rig, points);
    return sail_check_corners(points, error) ||
           error_set(error, error->code, "those four anchors make no sail: spread them out");
}

// Nothing breaks during prep: a crew sees an overload, and has time to mend it.
static void hang(Match *match) {
    const Rig *rig = &match->rig;
    SailPlan plan = {.tension = rig->tension, .porosity = cloth_porosities[rig->cloth]};
    int trees[SAIL_CORNERS];
    for (int i = 0; i < SAIL_CORNERS; i++) {
        const Anchor *anchor = &match->setup.yard.anchors[rig->corners[i].anchor];
        plan.corners[i] = (CornerPlan){anchor->at, SAIL_NEVER_BREAKS, 1};
        trees[i] = anchor->tree;
    }
    world_hang_sail(&match->world, &plan, trees);
}

static bool same_anchors(const Rig *a, const Rig *b) {
    bool same = a->corner_count == b->corner_count;
    for (int i = 0; same && i < a->corner_count; i++) {
        same = a->corners[i].anchor == b->corners[i].anchor;
    }
    return same;
}

void shop_set_rig(Match *match, const Rig *rig) {
    Rig before = match->rig;
    match->rig = *rig;
    match->rig_changed = true;
    match->spares = rig->spares + match->free_spares;
    if (rig->corner_count < SAIL_CORNERS) {
        world_take_down_sail(&match->world);
        return;
    }
    shop_order_corners(&match->setup.yard, &match->rig);
    if (same_anchors(&before, &match->rig)) {
        match->world.sail->porosity = cloth_porosities[rig->cloth];
        sail_set_tension(match->world.sail, rig->tension);
    } else {
        hang(match);
    }
    for (int i = 0; i < SAIL_CORNERS; i++) {
        match->fittings[i] = (Fitting){.hardware = match->rig.corners[i].hardware};
    }
}

static bool buy(Match *match, const Rig *rig, Error *error) {
    if (!shop_check_rig(&match->setup.yard, rig, error)) {
        return false;
    }
    shop_set_rig(match, rig);
    return true;
}

static int corner_at_anchor(const Rig *rig, int anchor) {
    for (int i = 0; i < rig->corner_count; i++) {
        if (rig->corners[i].anchor == anchor) {
            return i;
        }
    }
    return -1;
}

static int corner_at_site(const Yard *yard, const Rig *rig, int anchor) {
    for (int i = 0; i < rig->corner_count; i++) {
        if (yard_same_site(yard, rig->corners[i].anchor, anchor)) {
            return i;
        }
    }
    return -1;
}

bool shop_pick(Match *match, const Input *input, Error *error) {
    const Yard *yard = &match->setup.yard;
    int anchor = input->number;
    if (anchor < 0 || anchor >= yard->anchor_count) {
        return error_set(error, "no_such_anchor", "this yard's anchors are 0 to %d",
                         yard->anchor_count - 1);
    }
    Rig rig = match->rig;
    if (!input->flag) {
        int corner = corner_at_anchor(&rig, anchor);
        if (corner >= 0) {
            for (rig.corner_count--; corner < rig.corner_count; corner++) {
                rig.corners[corner] = rig.corners[corner + 1];
            }
        }
        return buy(match, &rig, error);
    }
    int corner = corner_at_site(yard, &rig, anchor);
    corner = corner >= 0 ? corner : corner_at_anchor(&rig, input->choice);
    if (corner < 0 && rig.corner_count == SAIL_CORNERS) {
        return error_set(error, "too_many_anchors", "a sail has four corners: give one up first");
    }
    if (corner < 0) {
        corner = rig.corner_count++;
        rig.corners[corner].hardware = HARDWARE_CARABINER;
    }
    rig.corners[corner].anchor = anchor;
    return buy(match, &rig, error);
}

bool shop_hardware(Match *match, const Input *input, Error *error) {
    Rig rig = match->rig;
    int corner = corner_at_anchor(&rig, input->number);
    if (corner < 0) {
        return error_set(error, "anchor_not_picked",
                         "pick that anchor before choosing its hardware");
    }
    if (input->choice < 0 || input->choice >= HARDWARE_COUNT) {
        return error_set(error, "bad_choice", "there is no such hardware");
    }
    rig.corners[corner].hardware = input->choice;
    return buy(match, &rig, error);
}

bool shop_cloth(Match *match, const Input *input, Error *error) {
    if (input->choice < 0 || input->choice >= CLOTH_COUNT) {
        return error_set(error, "bad_choice", "there is no such cloth");
    }
    Rig rig = match->rig;
    rig.cloth = input->choice;
    return buy(match, &rig, error);
}

bool shop_tension(Match *match, const Input *input, Error *error) {
    Rig rig = match->rig;
    rig.tension = maths_clamp(input->amount, TENSION_MIN, TENSION_MAX);
    return buy(match, &rig, error);
}

bool shop_spares(Match *match, const Input *input, Error *error) {
    if (input->number < 0 || input->number > RIG_MAX_SPARES) {
        return error_set(error, "bad_count", "a crew can buy 0 to %d spares", RIG_MAX_SPARES);
    }
    Rig rig = match->rig;
    rig.spares = input->number;
    return buy(match, &rig, error);
}

bool shop_default_rig(Match *match, const Input *input, Error *error) {
    (void)input;
    return buy(match, &match->setup.yard.default_rig, error);
}
