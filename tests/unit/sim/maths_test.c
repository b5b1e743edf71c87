#include "sim/maths.h"
#include "sim/random.h"

#include <criterion/criterion.h>
#include <float.h>
#include <math.h>

static double ulps(double value, double exact) {
    return fabs(value - exact) / (fabs(exact) * DBL_EPSILON + DBL_MIN);
}

Test(maths, agrees_with_the_c_library_to_a_few_ulp) {
    Random random = {7};
    double worst = 0;
    for (int i = 0; i < 20000; i++) {
        double x = random_between(&random, -50, 50);
        double y = random_between(&random, -50, 50);
        worst = fmax(worst, fmax(ulps(maths_sin(x), sin(x)), ulps(maths_cos(x), cos(x))));
        worst = fmax(worst, ulps(maths_log(fabs(y)), log(fabs(y))));
        worst = fmax(worst, ulps(maths_atan2(y, x), atan2(y, x)));
    }
    cr_assert_leq(worst, 4, "%g ulp", worst);
}

Test(maths, atan2_covers_the_axes) {
    cr_expect_eq(maths_atan2(0, 0), 0);
    cr_expect_eq(maths_atan2(0, -1), PI);
    cr_expect_eq(maths_atan2(-1, 0), -PI / 2);
}
