#include "game/garden.h"

// Health lost each second, at full heat or rain, by a bed with nothing over it.
static const float scorch_rate = 1.3f;
static const float flood_rate = 2.2f;
static const float gentle_rain = 0.2f; // Lighter rain than this does no harm.
// Rain that has come through knitted cloth has lost most of its force.
static const float seepage_harm = 0.5f;

float garden_health(const Match *match) {
    return maths_max(0, GARDEN_FULL_HEALTH - match->sun_damage - match->rain_damage);
}

float garden_scorch(float heat, float shade) {
    return scorch_rate * heat * (1 - shade);
}

float garden_flood(float rain, float cover, float porosity) {
    float hard_rain = maths_max(0, rain - gentle_rain) / (1 - gentle_rain);
    return flood_rate * hard_rain * (1 - cover * (1 - porosity * seepage_harm));
}

void garden_step(Match *match) {
    const World *world = &match->world;
    match->sun_damage += garden_scorch(world->heat, world->shade) * TICK_SECONDS;
    match->rain_damage +=
        garden_flood(world->rain, world->cover, world->sail->porosity) * TICK_SECONDS;
}
