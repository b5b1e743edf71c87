// Functions that give the same bits on every machine, which the C library's do not promise.
// They are built from + - * / and square root alone, and are good to a few ulp.
#pragma once

#define PI 3.14159265358979323846
#define GRAVITY 9.81f

enum {
    TICKS_PER_SECOND = 60
};
#define TICK_SECONDS (1.0f / TICKS_PER_SECOND)

// For angles within a million radians of zero.
double maths_sin(double x);
double maths_cos(double x);
double maths_atan2(double y, double x);
double maths_log(double x); // For positive x.

static inline float maths_min(float a, float b) {
    return a < b ? a : b;
}

static inline float maths_max(float a, float b) {
    return a > b ? a : b;
}

static inline float maths_clamp(float x, float low, float high) {
    return maths_min(maths_max(x, low), high);
}

static inline float maths_lerp(float a, float b, float t) {
    return a + (b - a) * t;
}

// Eases from 0 at t = 0 to 1 at t = 1, and is level beyond.
static inline float maths_smoothstep(float t) {
    t = maths_clamp(t, 0, 1);
    return t * t * (3 - 2 * t);
}

// The nearest whole number of ticks, for a time that is not negative.
static inline int ticks_in(float seconds) {
    return (int)(seconds * TICKS_PER_SECOND + 0.5f);
}
