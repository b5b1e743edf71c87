// What both solvers share: wind on each face, and how springs give.
#pragma once

#include "sim/kernel/batch.h"

#define VELOCITY_KEPT_PER_TICK 0.995f
#define NORMAL_DRAG 0.86f
#define SKIN_DRAG 0.02f
#define FASTEST_NORMAL_WIND 45.0f

// XPBD's alpha for each way that a spring can be loaded, indexed by Spring.bend.
typedef struct Compliance {
    Lanes stretched[2];
    Lanes compressed[2];
} Compliance;

static inline Compliance compliance_for(Lanes stiffness, float step_seconds) {
    Lanes stretched = 1 / (stiffness * (step_seconds * step_seconds));
    Lanes bent = stretched / 0.04f;
    return (Compliance){{stretched, bent}, {stretched / 0.08f, bent}};
}

static inline Lanes compliance_of(const Compliance *compliance, Spring spring, Lanes extension) {
    return lanes_select(extension > 0, compliance->stretched[spring.bend],
                        compliance->compressed[spring.bend]);
}

static void spread_wind(Batch *batch) {
    for (int i = 0; i < batch->model->triangle_count; i++) {
        Triangle triangle = batch->model->triangles[i];
        const Lanes3 *near = &batch->wind_patch[triangle.patch];
        const Lanes3 *far = near + WIND_PATCH_SIDE;
        batch->wind[i] =
            lanes3_lerp(lanes3_lerp(near[0], near[1], triangle.patch_u),
                        lanes3_lerp(far[0], far[1], triangle.patch_u), triangle.patch_v);
    }
}

// Fills in each node's wind force, and its drag: how fast that force falls as the node gives way.
// Multiplying `motion` by `to_velocity` gives metres a second. Returns the total force.
static Lanes3 blow(Batch *batch, float to_velocity) {
    const SailModel *model = batch->model;
    const Lanes3 *position = batch->position;
    const Lanes3 *motion = batch->motion;
    Lanes3 *force = batch->force;
    Lanes *drag = batch->drag;
    memset(force, 0, model->node_count * sizeof *force);
    memset(drag, 0, model->node_count * sizeof *drag);
    // A cross product is twice the area, and each node takes a third.
    Lanes share = batch->solidity / 6;
    Lanes3 total = {0};

    for (int i = 0; i < model->triangle_count; i++) {
        int a = model->triangles[i].a, b = model->triangles[i].b, c = model->triangles[i].c;
        Lanes3 cross = lanes3_cross(lanes3_sub(position[b], position[a]),
                                    lanes3_sub(position[c], position[a]));
        Lanes size = lanes3_length(cross);
        Lanes3 normal = lanes3_scale(cross, 1 / size);
        Lanes3 relative = lanes3_add_scaled(batch->wind[i],
                                            lanes3_add(lanes3_add(motion[a], motion[b]), motion[c]),
                                            lanes_of(-to_velocity / 3));
        Lanes through =
            lanes_clamp(lanes3_dot(relative, normal), -FASTEST_NORMAL_WIND, FASTEST_NORMAL_WIND);
        Lanes area = size * share;
        Lanes resistance = area * NORMAL_DRAG * lanes_abs(through);
        Lanes skin = area * SKIN_DRAG;
        Lanes3 push =
            lanes3_add_scaled(lanes3_scale(relative, skin), normal, (resistance - skin) * through);

        force[a] = lanes3_add(force[a], push);
        force[b] = lanes3_add(force[b], push);
        force[c] = lanes3_add(force[c], push);
        drag[a] += resistance;
        drag[b] += resistance;
        drag[c] += resistance;
        total = lanes3_add(total, push);
    }
    return lanes3_scale(total, lanes_of(3));
}
