// One sail: its nodes, its four corners and their loads. A Stepper moves it.
#pragma once

#include "base/error.h"
#include "sim/sail_model.h"
#include "sim/vector.h"

enum {
    SAIL_OVERLOAD_TICKS = 25
};

#define SAIL_NEVER_BREAKS 1e9f
#define SAIL_NO_FLOOR (-1e6f)

typedef struct CornerPlan {
    Vec3 at;
    float rating;
    float trim;
} CornerPlan;

// Corners may come in any order.
typedef struct SailPlan {
    CornerPlan corners[SAIL_CORNERS];
    float tension;
    float porosity;
} SailPlan;

typedef struct SailCorner {
    int plan_index;
    Vec3 cut_at; // Where its anchor stood when the cloth was cut.
    Vec3 anchor; // Where it is held during the next step.
    float rating;
    float trim; // Set through sail_set_trim.
    bool broken;
    bool hauled;  // Broken, but held at `anchor` by someone who is bringing it in.
    int overload; // Breaks at SAIL_OVERLOAD_TICKS.
    float load;
    float peak_load;
    float broke_under; // The load at its last break.
    Vec3 pull;         // On the anchor, during the last step.
    Vec3 shown_pull;
    Vec3 struck; // The impulse that debris has given it since the last step.
} SailCorner;

typedef struct Sail {
    const SailModel *model;
    SailCorner corners[SAIL_CORNERS]; // In ring order.
    float tension;
    float porosity;
    float area;
    float node_mass;
    float stiffness;

    Vec3 wind[WIND_PATCH_POINTS]; // For the next step, at sail_wind_points.
    Vec3 wind_force;              // On the whole cloth, during the last step.

    // For each node. The first six are one block, in this order.
    float *x, *y, *z;
    float *vx, *vy, *vz;
    float *water; // Kilograms.
    float *floor; // The height that it cannot go below. `classic` ignores this.

    // For each spring.
    float *cut_length;
    float *rest_length;
} Sail;

// Refuses corners that make no sail: repeated, in a line, too close, too far apart or not finite.
bool sail_check_corners(const Vec3 corners[SAIL_CORNERS], Error *error);

// The order in which the corners go round, which never knots.
void sail_ring_order(const Vec3 corners[SAIL_CORNERS], int order[SAIL_CORNERS]);

Sail *sail_create(const SailModel *model);
void sail_destroy(Sail *sail);

// Cuts new cloth and hangs it at rest. The corners must pass sail_check_corners.
void sail_hang(Sail *sail, const SailPlan *plan);

void sail_set_tension(Sail *sail, float tension);
void sail_set_trim(Sail *sail, int corner, float trim);

// Pins a broken corner back on its anchor. False if it is not broken.
bool sail_repair(Sail *sail, int corner, float rating);

// After a step: updates the loads, and returns a bit for each corner that has just broken.
unsigned sail_weigh_corners(Sail *sail);

void sail_wind_points(const Sail *sail, Vec3 points[WIND_PATCH_POINTS]);
void sail_archive(Sail *sail, Archive *archive);

static inline bool sail_corner_is_held(const SailCorner *corner) {
    return !corner->broken || corner->hauled;
}

static inline Vec3 sail_position(const Sail *sail, int node) {
    return (Vec3){sail->x[node], sail->y[node], sail->z[node]};
}

static inline Vec3 sail_velocity(const Sail *sail, int node) {
    return (Vec3){sail->vx[node], sail->vy[node], sail->vz[node]};
}

static inline Vec3 sail_corner_position(const Sail *sail, int corner) {
    return sail_position(sail, sail->model->corner_nodes[corner]);
}

static inline void sail_set_node(Sail *sail, int node, Vec3 position, Vec3 velocity) {
    sail->x[node] = position.x;
    sail->y[node] = position.y;
    sail->z[node] = position.z;
    sail->vx[node] = velocity.x;
    sail->vy[node] = velocity.y;
    sail->vz[node] = velocity.z;
}
