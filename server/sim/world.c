#include "sim/world.h"

#include "base/memory.h"
#include "sim/maths.h"
#include "sim/shadow.h"

#include <string.h>

enum {
    SHADOW_REFRESH_TICKS = 6,
    HIT_QUIET_TICKS = 30
};

static const float meter_height = 3;
static const float cloth_clearance = 0.02f;
static const float debris_gust_speed = 17; // Gusts above this may bring debris.

void world_init(World *world, const Storm *storm, const Yard *yard, uint64_t seed,
                const SailModel *model) {
    *world = (World){
        .yard = yard,
        .hazards = 1,
        .calm = true,
        .sun = storm_sun(storm, 0),
        .heat = curve_at(&storm->heat, 0),
        .sail = sail_create(model),
        .debris_random = random_stream(seed, RANDOM_DEBRIS),
        .gust_debris_random = random_stream(seed, RANDOM_GUST_DEBRIS),
    };
    weather_init(&world->weather, storm, seed);
}

void world_free(World *world) {
    sail_destroy(world->sail);
}

void world_hang_sail(World *world, const SailPlan *plan, const int trees[SAIL_CORNERS]) {
    sail_hang(world->sail, plan);
    for (int i = 0; i < SAIL_CORNERS; i++) {
        world->corner_trees[i] = trees[world->sail->corners[i].plan_index];
    }
    world->sail_up = true;
    world->pond = (Pond){0};
}

void world_take_down_sail(World *world) {
    world->sail_up = false;
    world->shade = world->cover = 0;
}

void world_start_weather(World *world, int lead_ticks) {
    world->calm = false;
    world->tick = -lead_ticks;
}

Vec3 world_anchor(const World *world, int corner) {
    Vec3 at = world->sail->corners[corner].cut_at;
    int tree = world->corner_trees[corner];
    return tree < 0 ? at : vec3_add_scaled(at, vec2_at_height(world->trees[tree].lean, 0), at.y);
}

float world_wind_speed(const World *world) {
    return vec2_length(vec3_ground(world->wind));
}

static void read_sky(World *world) {
    const Weather *weather = &world->weather;
    air_set(&world->air, weather, world->yard, world->tick);
    world->rain = world->tick < 0 ? 0 : curve_at(&weather->storm->rain, world->air.time);
    world->heat = curve_at(&weather->storm->heat, world->air.time);
    for (int i = 0; i < world->air.gust_count; i++) {
        const Gust *gust = world->air.gusts[i];
        if (gust->tick - GUST_WARNING_TICKS == world->tick) {
            world->news.gust_warning = gust;
        } else if (gust->tick == world->tick) {
            world->news.gust = gust;
        }
    }
    for (int i = 0; i < weather->strike_count; i++) {
        if (weather->strikes[i].tick == world->tick) {
            world->news.strike = &weather->strikes[i];
        }
    }
}

// A damped spring with a period of two seconds, pushed by the square of the wind.
static void sway(TreeSway *tree, Vec2 wind) {
    const float stiffness = 10;
    const float damping = 1.3f;
    const float lean_per_wind_squared = 6e-5f;
    Vec2 bent = vec2_scale(wind, lean_per_wind_squared * maths_min(vec2_length(wind), 30));
    Vec2 push =
        vec2_add_scaled(vec2_scale(vec2_sub(bent, tree->lean), stiffness), tree->rate, -damping);
    tree->rate = vec2_add_scaled(tree->rate, push, TICK_SECONDS);
    tree->lean = vec2_add_scaled(tree->lean, tree->rate, TICK_SECONDS);
}

static void remove_piece(World *world, int index) {
    world->debris_count--;
    memmove(&world->debris[index], &world->debris[index + 1],
            (size_t)(world->debris_count - index) * sizeof *world->debris);
}

static void launch(World *world, DebrisKind kind, float speed) {
    if (world->news.arrivals == WORLD_MAX_DEBRIS) {
        return;
    }
    if (world->debris_count == WORLD_MAX_DEBRIS) {
        remove_piece(world, 0);
    }
    Piece piece = debris_launch(kind, world->yard, vec2_scale(world->air.direction, speed),
                                &world->debris_random);
    piece.id = ++world->pieces_launched;
    world->debris[world->debris_count++] = piece;
    world->news.arrivals++;
}

static void launch_debris(World *world) {
    const DebrisKind loose[] = {DEBRIS_CRATE, DEBRIS_BRANCH, DEBRIS_BRANCH, DEBRIS_TUB, DEBRIS_TOY};
    const Storm *storm = world->weather.storm;
    for (int i = 0; i < storm->debris_count; i++) {
        if (ticks_in(storm->debris[i].time) == world->tick) {
            launch(world, storm->debris[i].kind,
                   world->air.speed + curve_at(&storm->gust_strength, world->air.time) / 2);
        }
    }
    if (!world->news.gust) {
        return;
    }
    float speed = weather_gust_speed(&world->weather, world->news.gust);
    float expected = maths_min((speed - debris_gust_speed) / 10, 1) * world->hazards;
    int count = (int)(expected + random_between(&world->gust_debris_random, 0, 1));
    for (int i = 0; i < count; i++) {
        launch(world, loose[random_below(&world->gust_debris_random, COUNT_OF(loose))], speed);
    }
}

static void strike_cloth(World *world, Piece *piece) {
    ClothHit hit = debris_hit_cloth(piece, world->sail);
    // A piece that only lies against the cloth is not news.
    if (hit.nodes > 0 && vec3_length(piece->velocity) > 1) {
        if (piece->quiet_ticks == 0) {
            world->news.hits[world->news.hit_count++] = (DebrisHit){piece->id, piece->kind, hit};
        }
        piece->quiet_ticks = HIT_QUIET_TICKS;
    }
}

// Samples the wind wherever it acts, all in one call so that the samples fill their lanes.
static void blow(World *world) {
    enum {
        MAX_POINTS = 1 + YARD_MAX_TREES + WORLD_MAX_DEBRIS
    };
    const Yard *yard = world->yard;
    Vec3 points[MAX_POINTS];
    Vec3 winds[MAX_POINTS];
    int count = 0;
    points[count++] = vec2_at_height(yard->bed.center, meter_height);
    for (int i = 0; i < yard->tree_count; i++) {
        points[count++] = vec2_at_height(yard->trees[i].at, yard->trees[i].height);
    }
    for (int i = 0; i < world->debris_count; i++) {
        points[count++] = world->debris[i].position;
    }
    air_sample(&world->air, points, winds, count);

    world->wind = winds[0];
    // Drops take a while to pick up a change in the wind.
    world->slant =
        vec2_add_scaled(world->slant, vec2_sub(rain_slant(vec3_ground(world->wind)), world->slant),
                        2 * TICK_SECONDS);
    for (int i = 0; i < yard->tree_count; i++) {
        sway(&world->trees[i], vec3_ground(winds[1 + i]));
    }
    for (int i = world->debris_count - 1; i >= 0; i--) {
        Piece *piece = &world->debris[i];
        if (!debris_step(piece, yard, winds[1 + yard->tree_count + i], &world->debris_random)) {
            remove_piece(world, i);
        } else if (world->sail_up) {
            strike_cloth(world, piece);
        }
    }
}

void world_begin_tick(World *world) {
    world->news.gust_warning = world->news.gust = NULL;
    world->news.strike = NULL;
    world->news.arrivals = world->news.hit_count = 0;
    world->news.broke = 0;
    if (world->calm) {
        return;
    }
    read_sky(world);
    blow(world);
    launch_debris(world);
    if (world->sail_up) {
        Vec3 points[WIND_PATCH_POINTS];
        sail_wind_points(world->sail, points);
        air_sample(&world->air, points, world->sail->wind, WIND_PATCH_POINTS);
        for (int i = 0; i < SAIL_CORNERS; i++) {
            if (!world->sail->corners[i].hauled) {
                world->sail->corners[i].anchor = world_anchor(world, i);
            }
        }
    }
}

// Gives the kernel the ground under each node that could reach it within a tick.
static void keep_cloth_above_ground(World *world) {
    Sail *sail = world->sail;
    float reachable = yard_highest_ground(world->yard) + 1;
    for (int node = 0; node < sail->model->node_count; node++) {
        sail->floor[node] = SAIL_NO_FLOOR;
        if (sail->y[node] < reachable) {
            sail->floor[node] =
                yard_ground(world->yard, vec3_ground(sail_position(sail, node))) + cloth_clearance;
            sail->y[node] = maths_max(sail->y[node], sail->floor[node]);
        }
    }
}

static void cast_shadows(World *world) {
    RainShadow shadow;
    world->shade = shadow_sun_share(world->sail, world->yard->bed, world->sun);
    rain_shadow_cast(&shadow, world->sail, world->yard->bed, world->slant);
    world->cover = rain_shadow_cover(&shadow, world->yard->bed);
}

void world_end_tick(World *world) {
    bool refresh = world->age_ticks++ % SHADOW_REFRESH_TICKS == 0;
    if (refresh && !world->calm) {
        world->sun = storm_sun(world->weather.storm, world->air.time);
    }
    if (world->sail_up) {
        world->news.broke = sail_weigh_corners(world->sail);
        if (world->sail->model->solver == SOLVER_FINE) {
            keep_cloth_above_ground(world);
        }
        pond_step(&world->pond, world->sail, world->rain);
        if (refresh) {
            cast_shadows(world);
        }
    }
    world->tick += !world->calm;
}

static void archive_sail(World *world, Archive *archive) {
    int last_node = world->sail->model->node_count - 1;
    sail_archive(world->sail, archive);
    for (int i = 0; i < SAIL_CORNERS; i++) {
        world->corner_trees[i] =
            archive_int(archive, world->corner_trees[i], -1, world->yard->tree_count - 1);
    }
    world->pond.mass = archive_float(archive, world->pond.mass);
    world->pond.deepest_node = archive_int(archive, world->pond.deepest_node, 0, last_node);
}

void world_archive(World *world, Archive *archive) {
    const int longest_ticks = 3600 * TICKS_PER_SECOND;
    world->hazards = maths_clamp(archive_float(archive, world->hazards), 0, WORLD_MAX_DEBRIS);
    world->calm = archive_bool(archive, world->calm);
    world->tick = archive_int(archive, world->tick, -longest_ticks, longest_ticks);
    world->age_ticks = archive_count(archive, world->age_ticks);
    archive_vec3(archive, &world->wind);
    archive_vec3(archive, &world->sun);
    archive_vec2(archive, &world->slant);
    world->shade = archive_float(archive, world->shade);
    world->cover = archive_float(archive, world->cover);
    world->sail_up = archive_bool(archive, world->sail_up);
    if (world->sail_up) {
        archive_sail(world, archive);
    }
    for (int i = 0; i < world->yard->tree_count; i++) {
        archive_vec2(archive, &world->trees[i].lean);
        archive_vec2(archive, &world->trees[i].rate);
    }
    world->debris_count = archive_int(archive, world->debris_count, 0, WORLD_MAX_DEBRIS);
    for (int i = 0; i < world->debris_count; i++) {
        debris_archive(&world->debris[i], archive);
    }
    world->pieces_launched = archive_count(archive, world->pieces_launched);
    world->debris_random.state = archive_u64(archive, world->debris_random.state);
    world->gust_debris_random.state = archive_u64(archive, world->gust_debris_random.state);
}
