// A yard under a storm, with a sail in it: everything physical, and no rules.
//
// A tick is world_begin_tick, then the sail through a Stepper, then world_end_tick. It is split so
// that the sails of many worlds can go through the kernel together.
#pragma once

#include "sim/air.h"
#include "sim/debris.h"
#include "sim/pond.h"

enum {
    WORLD_MAX_DEBRIS = 12
};

typedef struct TreeSway {
    Vec2 lean; // Metres, for each metre of height.
    Vec2 rate;
} TreeSway;

typedef struct DebrisHit {
    int piece;
    DebrisKind kind;
    ClothHit cloth;
} DebrisHit;

// What happened during the last tick.
typedef struct WorldNews {
    const Gust *gust_warning;
    const Gust *gust;
    const Strike *strike;
    int arrivals; // The last this many pieces are new.
    DebrisHit hits[WORLD_MAX_DEBRIS];
    int hit_count;
    unsigned broke; // A bit for each corner.
} WorldNews;

typedef struct World {
    const Yard *yard;
    Weather weather;
    float hazards; // Scales the debris that gusts bring.

    bool calm; // No wind, and the storm's clock stands still.
    int tick;  // Of the storm. Negative in the hot spell before it.
    int age_ticks;
    Air air;
    Vec3 wind; // Above the bed.
    Vec3 sun;
    float rain, heat;
    Vec2 slant;
    float shade, cover; // Shares of the bed.

    Sail *sail;
    bool sail_up;
    int corner_trees[SAIL_CORNERS];
    Pond pond;

    TreeSway trees[YARD_MAX_TREES];
    Piece debris[WORLD_MAX_DEBRIS];
    int debris_count;
    int pieces_launched;
    Random debris_random;
    Random gust_debris_random;

    WorldNews news;
} World;

// Starts calm, with no sail up. The storm, the yard and the model must outlive the world.
void world_init(World *world, const Storm *storm, const Yard *yard, uint64_t seed,
                const SailModel *model);
void world_free(World *world);

// `trees` gives, for each corner of the plan, the tree that it sways with, or -1.
void world_hang_sail(World *world, const SailPlan *plan, const int trees[SAIL_CORNERS]);
void world_take_down_sail(World *world);

// The storm itself begins after `lead_ticks`.
void world_start_weather(World *world, int lead_ticks);

void world_begin_tick(World *world);
void world_end_tick(World *world);

// Where a corner's anchor is now, with its tree's sway.
Vec3 world_anchor(const World *world, int corner);

// What a wind meter reads: horizontal speed only.
float world_wind_speed(const World *world);

void world_archive(World *world, Archive *archive);
