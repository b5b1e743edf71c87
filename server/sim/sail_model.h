// What all sails of one solver and grid size share. Read-only once made, so threads may share it.
#pragma once

#include "sim/rig.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    SAIL_MIN_GRID = 4,
    SAIL_MAX_GRID = 32,
    SAIL_DEFAULT_GRID = 10,
    SAIL_MAX_NODES = SAIL_MAX_GRID * SAIL_MAX_GRID,
    SAIL_CORNER_SPRINGS = 5,
    // Wind is sampled at this many points each way across a sail, and interpolated between them.
    WIND_PATCH_SIDE = 4,
    WIND_PATCH_POINTS = WIND_PATCH_SIDE * WIND_PATCH_SIDE,
};

typedef enum Solver {
    SOLVER_CLASSIC,
    SOLVER_FINE,
    SOLVER_COUNT
} Solver;

extern const char *const solver_names[SOLVER_COUNT];

typedef struct Spring {
    uint16_t a, b;
    bool bend;
    int8_t corner; // The corner that it touches, or -1.
} Spring;

typedef struct Triangle {
    uint16_t a, b, c;
    uint16_t patch;         // The first wind sample of the square that its centroid is in,
    float patch_u, patch_v; // and where in that square.
} Triangle;

typedef struct SailModel {
    Solver solver;
    int substeps;
    float pretension; // How much of its length a spring loses for each unit of tension above 1.
    int grid;
    int node_count;
    int spring_count;
    int triangle_count;
    Spring *springs; // In the order that they are solved.
    Triangle *triangles;
    float (*trim_shares)[SAIL_CORNERS]; // For each spring, how much each corner's trim counts.
    int corner_nodes[SAIL_CORNERS];
    int corner_springs[SAIL_CORNERS][SAIL_CORNER_SPRINGS];
} SailModel;

SailModel *sail_model_create(Solver solver, int grid);
void sail_model_destroy(SailModel *model);

// Arrays of nodes and springs are padded to this length, so that they can be moved four at a time.
static inline int sail_padded(int count) {
    return (count + 3) & ~3;
}
