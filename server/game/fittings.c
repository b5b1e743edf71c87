#include "game/fittings.h"

enum {
    CREEP_EVERY_TICKS = 30,
    BLAME_DEBRIS_TICKS = 90
};

static const float most_wear = 0.7f;
// Of the rating, for each swing of load from nothing to the full rating or back.
static const float wear_per_swing = 0.011f;
// A turnbuckle that has unwound lets its hardware rattle: at its slackest, wear is this much
// faster.
static const float slack_wear_factor = 7;
static const float wear_newtons_per_impulse = 50;
// A loose corner cracks like a whip, and every metre that it flails is felt by the other three.
static const float wear_newtons_per_metre_flogged = 14;
static const float creep_per_second = 0.003f;
static const float creep_full_load = 1500;

float fitting_rating(const Fitting *fitting) {
    return hardware_ratings[fitting->hardware] * (1 - fitting->wear);
}

void fittings_arm(Match *match) {
    Sail *sail = match_sail(match);
    Random random = random_stream(match->setup.seed, RANDOM_CREEP);
    for (int i = 0; sail && i < SAIL_CORNERS; i++) {
        Fitting *fitting = &match->fittings[i];
        fitting->creep = random_between(&random, 0.5f, 1.5f);
        fitting->calm_load = fitting->last_load = sail->corners[i].load;
        sail->corners[i].rating = fitting_rating(fitting);
    }
}

void fittings_replace(Match *match, int corner) {
    Fitting *fitting = &match->fittings[corner];
    fitting->hardware = HARDWARE_SHACKLE;
    fitting->wear = fitting->last_load = 0;
    sail_repair(match->world.sail, corner, fitting_rating(fitting));
}

static bool gust_is_blowing(const World *world) {
    for (int i = 0; i < world->air.gust_count; i++) {
        const Gust *gust = world->air.gusts[i];
        if (world->tick >= gust->tick && world->tick <= gust->tick + ticks_in(gust->seconds)) {
            return true;
        }
    }
    return false;
}

static Cause blame(const Match *match, int index) {
    const World *world = &match->world;
    const Fitting *fitting = &match->fittings[index];
    float load = world->sail->corners[index].broke_under;
    for (int i = 0; i < SAIL_CORNERS; i++) {
        if (world->sail->corners[i].broken && !(world->news.broke >> i & 1)) {
            return CAUSE_NEIGHBOUR;
        }
    }
    // Cloth that is nearly flat pulls on a corner with about the whole weight that it carries.
    if (world->pond.mass * GRAVITY > 0.4f * load) {
        return CAUSE_WATER;
    }
    // A hit is to blame only where the corner might have held without it.
    bool just_hit =
        match->last_hit_tick > 0 && match->tick - match->last_hit_tick < BLAME_DEBRIS_TICKS;
    if (just_hit && load < 1.2f * world->sail->corners[index].rating) {
        return CAUSE_DEBRIS;
    }
    if (fitting->calm_load > 0.7f * load || world_wind_speed(world) < 7) {
        return CAUSE_TENSION;
    }
    if (load < 0.75f * hardware_ratings[fitting->hardware]) {
        return CAUSE_WEAR;
    }
    return gust_is_blowing(world) ? CAUSE_GUST : CAUSE_WIND;
}

static void record_failure(Match *match, int corner) {
    const World *world = &match->world;
    Failure failure = {.tick = match->tick,
                       .corner = corner,
                       .hardware = match->fittings[corner].hardware,
                       .load = world->sail->corners[corner].broke_under,
                       .rating = world->sail->corners[corner].rating,
                       .cause = blame(match, corner),
                       .wind_speed = world_wind_speed(world),
                       .water = world->pond.mass};
    if (match->failure_count < MATCH_MAX_FAILURES) {
        match->failures[match->failure_count++] = failure;
    }
    match_emit(match, (Event){.kind = EVENT_BREAK, .failure = failure});
}

// `shock` is in newtons of rating lost.
static void wear(Match *match, int index, float shock) {
    Fitting *fitting = &match->fittings[index];
    SailCorner *corner = &match->world.sail->corners[index];
    float slackness = maths_max(0, 1 - corner->trim) / (1 - TRIM_MIN);
    float flutter = fabsf(corner->load - fitting->last_load) * wear_per_swing *
                    maths_lerp(1, slack_wear_factor, slackness) * match->world.hazards;
    fitting->wear = maths_min(most_wear, fitting->wear + (flutter + shock) /
                                                             hardware_ratings[fitting->hardware]);
    fitting->last_load = corner->load;
    corner->rating = fitting_rating(fitting);
}

static void creep(Match *match, int index) {
    Sail *sail = match->world.sail;
    float effort = maths_min(sail->corners[index].load / creep_full_load, 1.5f);
    float unwound = creep_per_second * CREEP_EVERY_TICKS * TICK_SECONDS * effort *
                    match->fittings[index].creep * match->world.hazards;
    sail_set_trim(sail, index, sail->corners[index].trim - unwound);
}

static void chart(Match *match, int index) {
    const SailCorner *corner = &match->world.sail->corners[index];
    Chart *chart = &match->chart;
    int point = (match->tick - match->weather_started - 1) / CHART_STEP_TICKS;
    if (point < 0 || point >= CHART_MAX_POINTS) {
        return;
    }
    chart->count = point + 1;
    chart->loads[point][index] =
        (uint16_t)maths_min(maths_max(corner->load, chart->loads[point][index]), UINT16_MAX);
    chart->ratings[point][index] = (uint16_t)maths_clamp(corner->rating, 0, UINT16_MAX);
}

void fittings_step(Match *match) {
    const Sail *sail = match_sail(match);
    const WorldNews *news = &match->world.news;
    float shock = 0;
    for (int i = 0; i < news->hit_count; i++) {
        shock += vec3_length(news->hits[i].cloth.impulse) * wear_newtons_per_impulse;
        match->last_hit_tick = match->tick;
    }
    for (int i = 0; sail && i < SAIL_CORNERS; i++) {
        if (!sail_corner_is_held(&sail->corners[i])) {
            float speed = vec3_length(sail_velocity(sail, sail->model->corner_nodes[i]));
            shock += speed * TICK_SECONDS * wear_newtons_per_metre_flogged;
        }
    }
    for (int i = 0; sail && i < SAIL_CORNERS; i++) {
        if (news->broke >> i & 1) {
            record_failure(match, i);
        } else if (!sail->corners[i].broken) {
            wear(match, i, shock);
            if (match->tick % CREEP_EVERY_TICKS == i) {
                creep(match, i);
            }
        }
        chart(match, i);
    }
}
