#include "sim/sail_model.h"

#include "base/memory.h"
#include "sim/maths.h"

#include <math.h>
#include <stdlib.h>

const char *const solver_names[SOLVER_COUNT] = {"classic", "fine"};

// The six springs that each node adds, as the grid offsets of their two ends.
static const struct SpringShape {
    int from_u, to_u, to_v;
} spring_shapes[] = {{0, 1, 0}, {0, 0, 1}, {0, 1, 1}, {1, 0, 1}, {0, 2, 0}, {0, 0, 2}};

// Springs of one wave share no node, so a processor can overlap them.
typedef struct PlannedSpring {
    Spring spring;
    int wave;
    int rank;
} PlannedSpring;

static int compare_planned(const void *left, const void *right) {
    const PlannedSpring *a = left;
    const PlannedSpring *b = right;
    return a->wave != b->wave ? a->wave - b->wave : a->rank - b->rank;
}

// `classic` is defined node by node, which makes each spring wait on the one before. Putting each
// in the first wave after those that last touched its ends gives the same bits without the wait.
static int earliest_wave(Spring spring, int *node_waves) {
    int a = node_waves[spring.a];
    int b = node_waves[spring.b];
    return node_waves[spring.a] = node_waves[spring.b] = (a > b ? a : b) + 1;
}

// `fine` solves two interleaved sets of each shape, which favours no corner.
static int colour(int shape_index, int u, int v) {
    struct SpringShape shape = spring_shapes[shape_index];
    bool runs_along_v = shape.from_u == shape.to_u;
    int span = shape.to_u == 2 || shape.to_v == 2 ? 2 : 1;
    return 2 * shape_index + (runs_along_v ? v : u) / span % 2;
}

static int8_t corner_touched(const SailModel *model, Spring spring) {
    for (int corner = 0; corner < SAIL_CORNERS; corner++) {
        if (spring.a == model->corner_nodes[corner] || spring.b == model->corner_nodes[corner]) {
            return (int8_t)corner;
        }
    }
    return -1;
}

static void add_springs(SailModel *model) {
    int grid = model->grid;
    PlannedSpring *plan = memory_alloc(model->node_count * COUNT_OF(spring_shapes), sizeof *plan);
    int node_waves[SAIL_MAX_NODES] = {0};
    int count = 0;
    for (int node = 0; node < model->node_count; node++) {
        int u = node % grid;
        int v = node / grid;
        for (int i = 0; i < COUNT_OF(spring_shapes); i++) {
            struct SpringShape shape = spring_shapes[i];
            if (u + shape.from_u >= grid || u + shape.to_u >= grid || v + shape.to_v >= grid) {
                continue;
            }
            Spring spring = {.a = node + shape.from_u,
                             .b = node + shape.to_u + shape.to_v * grid,
                             .bend = shape.to_u == 2 || shape.to_v == 2};
            spring.corner = corner_touched(model, spring);
            int wave = model->solver == SOLVER_CLASSIC ? earliest_wave(spring, node_waves)
                                                       : colour(i, u, v);
            plan[count] = (PlannedSpring){spring, wave, count};
            count++;
        }
    }
    qsort(plan, count, sizeof *plan, compare_planned);

    int found[SAIL_CORNERS] = {0};
    model->spring_count = count;
    model->springs = memory_alloc(count, sizeof *model->springs);
    for (int i = 0; i < count; i++) {
        Spring spring = model->springs[i] = plan[i].spring;
        if (spring.corner >= 0) {
            model->corner_springs[spring.corner][found[spring.corner]++] = i;
        }
    }
    free(plan);
}

static float corner_influence(const SailModel *model, int corner, int node) {
    int du = node % model->grid - model->corner_nodes[corner] % model->grid;
    int dv = node / model->grid - model->corner_nodes[corner] / model->grid;
    return maths_max(0, 1 - sqrtf((float)(du * du + dv * dv)) / (float)(model->grid - 1));
}

static void add_trim_shares(SailModel *model) {
    model->trim_shares = memory_alloc(model->spring_count, sizeof *model->trim_shares);
    for (int i = 0; i < model->spring_count; i++) {
        float *shares = model->trim_shares[i];
        float total = 0; // Never stays 0: every node is within a side's length of some corner.
        for (int corner = 0; corner < SAIL_CORNERS; corner++) {
            shares[corner] = corner_influence(model, corner, model->springs[i].a) +
                             corner_influence(model, corner, model->springs[i].b);
            total += shares[corner];
        }
        for (int corner = 0; corner < SAIL_CORNERS; corner++) {
            shares[corner] /= total;
        }
    }
}

static void add_triangle(SailModel *model, int a, int b, int c) {
    int grid = model->grid;
    int sum_u = a % grid + b % grid + c % grid;
    int sum_v = a / grid + b / grid + c / grid;
    float to_patch = (WIND_PATCH_SIDE - 1) / (3.0f * (float)(grid - 1));
    float u = (float)sum_u * to_patch;
    float v = (float)sum_v * to_patch;
    model->triangles[model->triangle_count++] =
        (Triangle){a, b, c, (int)v * WIND_PATCH_SIDE + (int)u, u - floorf(u), v - floorf(v)};
}

static void add_triangles(SailModel *model) {
    int grid = model->grid;
    model->triangles = memory_alloc(2 * (grid - 1) * (grid - 1), sizeof *model->triangles);
    for (int v = 0; v + 1 < grid; v++) {
        for (int node = v * grid; node < v * grid + grid - 1; node++) {
            add_triangle(model, node, node + 1, node + grid + 1);
            add_triangle(model, node, node + grid + 1, node + grid);
        }
    }
}

SailModel *sail_model_create(Solver solver, int grid) {
    SailModel *model = memory_alloc(1, sizeof *model);
    *model = (SailModel){
        .solver = solver,
        .substeps = solver == SOLVER_CLASSIC ? 1 : 12,
        .pretension = solver == SOLVER_CLASSIC ? 0.10f : 0.07f,
        .grid = grid,
        .node_count = grid * grid,
        .corner_nodes = {0, grid - 1, grid * grid - 1, grid * grid - grid},
    };
    add_springs(model);
    add_trim_shares(model);
    add_triangles(model);
    return model;
}

void sail_model_destroy(SailModel *model) {
    if (model) {
        free(model->springs);
        free(model->triangles);
        free(model->trim_shares);
        free(model);
    }
}
