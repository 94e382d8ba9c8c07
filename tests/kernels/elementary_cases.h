/* The error bounds that elementary.h states, against the C library in double precision. */
#ifndef TESTS_KERNELS_ELEMENTARY_CASES_H
#define TESTS_KERNELS_ELEMENTARY_CASES_H

#include "elementary.h"
#include "kernels/build.h"

#include <float.h>
#include <math.h>

#ifndef ELEMENTARY_STRIDE
#define ELEMENTARY_STRIDE 2003 /* 1 tries every float */
#endif

/* The worst of error(x) over floats from `high` down to `low`, both included and not negative. */
static double worst_error(double (*error)(float), float low, float high)
{
    double worst = error(low);
    for (int64_t bits = real_bits(real_splat(high))[0]; bits > real_bits(real_splat(low))[0];
         bits -= ELEMENTARY_STRIDE) {
        const double found = fabs(error(real_from_bits(word_splat((uint32_t)bits))[0]));
        if (isnan(found))
            return found;
        worst = fmax(fabs(worst), found);
    }
    return worst;
}

static void check_bound(const char *name, double worst, double bound)
{
    CHECK(worst <= bound, "%s errs by %g", name, worst);
}

static double log_error(float u)
{
    return minus_two_log(real_splat(u))[0] / (-2 * log((double)u)) - 1;
}

static double sin_error(float x)
{
    return fmax(fabs(sin_pi(real_splat(x))[0] - sin(M_PI * x)),
                fabs(sin_pi(real_splat(-x))[0] + sin(M_PI * x)));
}

static double cos_error(float x)
{
    return fmax(fabs(cos_pi(real_splat(x))[0] - cos(M_PI * x)),
                fabs(cos_pi(real_splat(-x))[0] - cos(M_PI * x)));
}

static double exp_error(float x)
{
    return exp_minus(real_splat(x))[0] / exp(-(double)x) - 1;
}

BUILD_TEST(functions_of_one_number_keep_their_bounds)
{
    check_bound("minus_two_log", worst_error(log_error, FLT_MIN, nextafterf(1, 0)), 4e-7);
    check_bound("sin_pi", worst_error(sin_error, 0x1p-32F, 0.5F), 1e-6);
    check_bound("cos_pi", worst_error(cos_error, 0x1p-32F, 0.5F), 3e-7);
    check_bound("exp_minus", worst_error(exp_error, 0x1p-32F, 80), 2e-6);
    CU_ASSERT_EQUAL(minus_two_log(real_splat(1))[0], 0x1p-60F);
    CU_ASSERT_EQUAL(sin_pi(real_splat(0))[0], 0);
    CU_ASSERT_EQUAL(cos_pi(real_splat(0))[0], 1);
    CU_ASSERT_EQUAL(exp_minus(real_splat(0))[0], 1);
}

/* Sum-product takes ratios from about 1 to e^80. */
BUILD_TEST(the_logarithm_of_a_ratio_keeps_its_bound)
{
    uint64_t seed = 5;
    for (int trial = 0; trial < 200000000 / ELEMENTARY_STRIDE; trial++) {
        const float a = (float)exp2(89 * random_fraction(&seed));
        const double octaves = (trial % 2 ? 3 : 126) * random_fraction(&seed) - 1;
        const float b = (float)(a / exp2(octaves));
        const double exact = log((double)a / b);
        const double error = fabs(log_ratio(real_splat(a), real_splat(b))[0] - exact);
        if (!(error <= 3e-7 + fabs(exact) * FLT_EPSILON / 2))
            CHECK(false, "ln(%a / %a) errs by %g", a, b, error);
    }
    CU_ASSERT_EQUAL(log_ratio(real_splat(3), real_splat(3))[0], 0);
}

#endif
