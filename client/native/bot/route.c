#include "bot/route.h"

#include <math.h>

enum {
    MAX_BLOCKS = MAP_MAX_BUILDINGS + 1,
    BLOCK_CORNERS = 4,
    MAX_WAYPOINTS = MAX_BLOCKS * BLOCK_CORNERS + 1
};

// A player, whose radius is 0.3 m, can never be within the first of these, and passes corners at
// the second.
static const float solid_margin = 0.2f;
static const float clearance = 0.5f;

float route_distance(Spot one, Spot other) {
    return hypotf(one.x - other.x, one.z - other.z);
}

static const Block *block_at(const YardMap *map, int index) {
    return index < map->building_count ? &map->buildings[index] : &map->bed;
}

static bool contains(const Block *block, Spot spot, float margin) {
    return fabsf(spot.x - block->center.x) < block->half_size.x + margin &&
           fabsf(spot.z - block->center.z) < block->half_size.z + margin;
}

// A line misses a rectangle if they are apart along x, along z, or across the line.
static bool crosses(const Block *block, Spot from, Spot to) {
    Spot half = {block->half_size.x + solid_margin, block->half_size.z + solid_margin};
    Spot along = {(to.x - from.x) / 2, (to.z - from.z) / 2};
    Spot offset = {from.x + along.x - block->center.x, from.z + along.z - block->center.z};
    return fabsf(offset.x) < half.x + fabsf(along.x) && fabsf(offset.z) < half.z + fabsf(along.z) &&
           fabsf(offset.x * along.z - offset.z * along.x) <=
               half.x * fabsf(along.z) + half.z * fabsf(along.x);
}

static bool is_clear(const YardMap *map, Spot from, Spot to) {
    for (int i = 0; i <= map->building_count; i++) {
        if (crosses(block_at(map, i), from, to)) {
            return false;
        }
    }
    return true;
}

static bool is_open(const YardMap *map, Spot spot) {
    return contains(&map->fence, spot, -solid_margin) && is_clear(map, spot, spot);
}

// The block's corner, or the middle of its side, that lies in this direction, with room to pass.
static Spot beside(const Block *block, float east, float south) {
    return (Spot){block->center.x + east * (block->half_size.x + clearance),
                  block->center.z + south * (block->half_size.z + clearance)};
}

static Spot nearest_open(const YardMap *map, Spot goal) {
    Spot nearest = goal;
    float shortest = INFINITY;
    for (int i = 0; i <= map->building_count; i++) {
        Spot low = beside(block_at(map, i), -1, -1);
        Spot high = beside(block_at(map, i), 1, 1);
        const Spot ways_out[] = {
            {low.x, goal.z}, {high.x, goal.z}, {goal.x, low.z}, {goal.x, high.z}};
        for (int j = 0; j < BLOCK_CORNERS && contains(block_at(map, i), goal, solid_margin); j++) {
            if (is_open(map, ways_out[j]) && route_distance(ways_out[j], goal) < shortest) {
                nearest = ways_out[j];
                shortest = route_distance(nearest, goal);
            }
        }
    }
    return nearest;
}

// Dijkstra's search, outward from the goal, over the blocks' corners.
Spot route_next(const YardMap *map, Spot from, Spot goal) {
    goal = nearest_open(map, goal);
    struct {
        Spot at;
        float to_goal;
        bool settled;
    } points[MAX_WAYPOINTS] = {{.at = goal}};
    int count = 1;
    for (int i = 0; i < (map->building_count + 1) * BLOCK_CORNERS; i++) {
        points[count].at = beside(block_at(map, i / BLOCK_CORNERS), i & 1 ? 1 : -1, i & 2 ? 1 : -1);
        points[count].to_goal = INFINITY;
        count += is_open(map, points[count].at);
    }
    Spot next = goal;
    float shortest = INFINITY;
    for (int nearest = 0; nearest >= 0;) {
        Spot at = points[nearest].at;
        float to_goal = points[nearest].to_goal;
        points[nearest].settled = true;
        if (to_goal + route_distance(from, at) < shortest && is_clear(map, from, at)) {
            shortest = to_goal + route_distance(from, at);
            next = at;
        }
        nearest = -1;
        float least = shortest;
        for (int i = 0; i < count; i++) {
            float through = to_goal + route_distance(at, points[i].at);
            if (through < points[i].to_goal && is_clear(map, at, points[i].at)) {
                points[i].to_goal = through;
            }
            if (!points[i].settled && points[i].to_goal < least) {
                least = points[i].to_goal;
                nearest = i;
            }
        }
    }
    return next;
}
