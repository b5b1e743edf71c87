// The wind over a yard at one instant: mean, gust fronts, turbulence and shelter.
#pragma once

#include "sim/weather.h"
#include "sim/yard.h"

enum {
    AIR_MAX_GUSTS = 4,
    AIR_MAX_WAKES = YARD_MAX_BUILDINGS + YARD_MAX_TREES
};

// The slow air behind a building or a tree, measured along and across the wind.
typedef struct Wake {
    float along, across;
    float half_depth, half_width, height;
    float strength;
} Wake;

typedef struct Air {
    const Weather *weather;
    Vec2 origin; // Where gusts land on time.
    Vec2 direction;
    float time;
    float speed;
    float turbulence; // Metres a second.
    const Gust *gusts[AIR_MAX_GUSTS];
    int gust_count;
    float eddy_phases[3][EDDIES_PER_COMPONENT];
    Wake wakes[AIR_MAX_WAKES];
    int wake_count;
} Air;

// Before the storm, at a negative tick, its opening wind blows with no gusts.
void air_set(Air *air, const Weather *weather, const Yard *yard, int tick);

void air_sample(const Air *air, const Vec3 *points, Vec3 *winds, int count);
