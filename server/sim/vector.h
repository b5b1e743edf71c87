#pragma once

#include "base/archive.h"

#include <math.h>

typedef struct Vec3 {
    float x, y, z;
} Vec3;

// A point or direction on the ground.
typedef struct Vec2 {
    float x, z;
} Vec2;

// Lies on the ground, square to the axes.
typedef struct Rect {
    Vec2 center;
    Vec2 size;
} Rect;

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_scale(Vec3 a, float s) {
    return (Vec3){a.x * s, a.y * s, a.z * s};
}

static inline Vec3 vec3_add_scaled(Vec3 a, Vec3 b, float s) {
    return vec3_add(a, vec3_scale(b, s));
}

static inline Vec3 vec3_lerp(Vec3 a, Vec3 b, float t) {
    return vec3_add_scaled(a, vec3_sub(b, a), t);
}

static inline float vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec3_length(Vec3 a) {
    return sqrtf(vec3_dot(a, a));
}

static inline Vec2 vec3_ground(Vec3 a) {
    return (Vec2){a.x, a.z};
}

static inline Vec3 vec2_at_height(Vec2 a, float y) {
    return (Vec3){a.x, y, a.z};
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return (Vec2){a.x + b.x, a.z + b.z};
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b) {
    return (Vec2){a.x - b.x, a.z - b.z};
}

static inline Vec2 vec2_scale(Vec2 a, float s) {
    return (Vec2){a.x * s, a.z * s};
}

static inline Vec2 vec2_add_scaled(Vec2 a, Vec2 b, float s) {
    return vec2_add(a, vec2_scale(b, s));
}

static inline float vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.z * b.z;
}

static inline float vec2_cross(Vec2 a, Vec2 b) {
    return a.x * b.z - a.z * b.x;
}

static inline float vec2_length(Vec2 a) {
    return sqrtf(vec2_dot(a, a));
}

static inline float vec2_distance(Vec2 a, Vec2 b) {
    return vec2_length(vec2_sub(a, b));
}

// The zero vector stays zero.
static inline Vec2 vec2_unit(Vec2 a) {
    float length = vec2_length(a);
    return length > 0 ? (Vec2){a.x / length, a.z / length} : a;
}

static inline void archive_vec2(Archive *archive, Vec2 *value) {
    value->x = archive_float(archive, value->x);
    value->z = archive_float(archive, value->z);
}

static inline void archive_vec3(Archive *archive, Vec3 *value) {
    value->x = archive_float(archive, value->x);
    value->y = archive_float(archive, value->y);
    value->z = archive_float(archive, value->z);
}
