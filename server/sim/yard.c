#include "sim/yard.h"

#include "sim/maths.h"

const char *const building_kind_names[BUILDING_KIND_COUNT] = {"house", "shed", "garage", "tank"};
const char *const anchor_kind_names[ANCHOR_KIND_COUNT] = {"post", "wall", "tree"};

float yard_ground(const Yard *yard, Vec2 at) {
    float height = 0;
    for (int i = 0; i < yard->mound_count; i++) {
        const Mound *mound = &yard->mounds[i];
        Vec2 offset = vec2_sub(at, mound->center);
        float fall = maths_max(0, 1 - vec2_dot(offset, offset) / (mound->radius * mound->radius));
        height += mound->height * fall * fall;
    }
    return height;
}

float yard_highest_ground(const Yard *yard) {
    float height = 0;
    for (int i = 0; i < yard->mound_count; i++) {
        height += maths_max(0, yard->mounds[i].height);
    }
    return height;
}

bool yard_same_site(const Yard *yard, int anchor, int other) {
    return vec2_distance(vec3_ground(yard->anchors[anchor].at),
                         vec3_ground(yard->anchors[other].at)) < YARD_SAME_SITE_DISTANCE;
}

Vec2 rect_push_out(Rect solid, Vec2 at, float radius) {
    Vec2 offset = vec2_sub(at, solid.center);
    float depth_x = solid.size.x / 2 + radius - fabsf(offset.x);
    float depth_z = solid.size.z / 2 + radius - fabsf(offset.z);
    if (depth_x <= 0 || depth_z <= 0) {
        return at;
    }
    if (depth_x < depth_z) {
        return (Vec2){at.x + copysignf(depth_x, offset.x), at.z};
    }
    return (Vec2){at.x, at.z + copysignf(depth_z, offset.z)};
}

Vec2 rect_keep_in(Rect bounds, Vec2 at, float radius) {
    Vec2 room = {bounds.size.x / 2 - radius, bounds.size.z / 2 - radius};
    return (Vec2){maths_clamp(at.x, bounds.center.x - room.x, bounds.center.x + room.x),
                  maths_clamp(at.z, bounds.center.z - room.z, bounds.center.z + room.z)};
}

bool rect_contains(Rect rect, Vec2 at, float margin) {
    return fabsf(at.x - rect.center.x) <= rect.size.x / 2 + margin &&
           fabsf(at.z - rect.center.z) <= rect.size.z / 2 + margin;
}
