#include "sim/maths.h"

#include <math.h>
#include <stdint.h>

// Constants in two parts, the first so short that its small multiples are exact.
static const double half_pi_high = 1.57079632673412561417;
static const double half_pi_low = 6.07710050650619224932e-11;
static const double ln2_high = 6.93147180369123816490e-01;
static const double ln2_low = 1.90821492927058770002e-10;

static int64_t nearest_integer(double x) {
    return (int64_t)(x < 0 ? x - 0.5 : x + 0.5);
}

// 1 - x²/(n(n+1)) (1 - x²/((n+2)(n+3)) (...)): cos x for n = 1, and sin x / x for n = 2.
static inline double alternating_series(double x, int first) {
    double sum = 1;
#pragma GCC unroll 8
    for (int n = first + 14; n >= first; n -= 2) {
        sum = 1 - x * x * (1.0 / (n * (n + 1))) * sum;
    }
    return sum;
}

static double sine_after_quarter_turns(double x, int extra_turns) {
    int64_t turns = nearest_integer(x * (2 / PI));
    double rest = x - (double)turns * half_pi_high - (double)turns * half_pi_low;
    int64_t quadrant = turns + extra_turns;
    double value = quadrant & 1 ? alternating_series(rest, 1) : rest * alternating_series(rest, 2);
    return quadrant & 2 ? -value : value;
}

double maths_sin(double x) {
    return sine_after_quarter_turns(x, 0);
}

double maths_cos(double x) {
    return sine_after_quarter_turns(x, 1);
}

// x + x·y/3 + x·y²/5 + ...: atan x for y = -x², and atanh x for y = x².
static double odd_series(double x, double y) {
    double sum = 0;
#pragma GCC unroll 12
    for (int n = 25; n >= 3; n -= 2) {
        sum = y * (1.0 / n + sum);
    }
    return x + x * sum;
}

// For x from 0 to 1. Halving the angle twice makes the series converge quickly.
static double small_atan(double x) {
    x /= 1 + sqrt(1 + x * x);
    x /= 1 + sqrt(1 + x * x);
    return 4 * odd_series(x, -x * x);
}

double maths_atan2(double y, double x) {
    double across = fabs(y);
    double along = fabs(x);
    if (across == 0 && along == 0) {
        return 0;
    }
    double angle =
        across > along ? PI / 2 - small_atan(along / across) : small_atan(across / along);
    return copysign(x < 0 ? PI - angle : angle, y);
}

double maths_log(double x) {
    int exponent = 0;
    double mantissa = frexp(x, &exponent);
    if (mantissa * mantissa < 0.5) {
        mantissa *= 2;
        exponent--;
    }
    double ratio = (mantissa - 1) / (mantissa + 1);
    return exponent * ln2_high + (2 * odd_series(ratio, ratio * ratio) + exponent * ln2_low);
}
