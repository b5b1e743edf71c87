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

void garden_step(Match *match) {
    const World *world = &match->world;
    float hard_rain = maths_max(0, world->rain - gentle_rain) / (1 - gentle_rain);
    float kept_off = world->cover * (1 - world->sail->porosity * seepage_harm);
    match->sun_damage += scorch_rate * TICK_SECONDS * world->heat * (1 - world->shade);
    match->rain_damage += flood_rate * TICK_SECONDS * hard_rain * (1 - kept_off);
}
