#include "sim/limits.h"
#include "support/test.h"

#include <float.h>
#include <math.h>

TEST(limits, shannon_limit_has_its_known_values)
{
    CU_ASSERT_DOUBLE_EQUAL(ldpc_shannon_limit_ebn0_db(1.0 / 3), -0.4954, 1e-4);
    CU_ASSERT_DOUBLE_EQUAL(ldpc_shannon_limit_ebn0_db(1.0 / 2), 0.1871, 1e-4);
    CU_ASSERT_DOUBLE_EQUAL(ldpc_shannon_limit_ebn0_db(3.0 / 4), 1.6264, 1e-4);
}

TEST(limits, shannon_limit_rises_from_ln_2_to_infinity)
{
    const double rates[] = {DBL_MIN, 2e-6, 1e-4, 0.01, 0.9, 0.999, 1 - 1e-9, 1 - DBL_EPSILON, 1};
    CU_ASSERT_DOUBLE_EQUAL(ldpc_shannon_limit_ebn0_db(rates[0]), -1.59175, 1e-5);
    CU_ASSERT_DOUBLE_EQUAL(ldpc_shannon_limit_ebn0_db(rates[1]), -1.59175, 2e-5);
    for (size_t i = 1; i < sizeof rates / sizeof *rates; i++)
        CHECK(ldpc_shannon_limit_ebn0_db(rates[i]) > ldpc_shannon_limit_ebn0_db(rates[i - 1]),
              "rate %.17g", rates[i]);
    CU_ASSERT(ldpc_shannon_limit_ebn0_db(1 - DBL_EPSILON) < 19);
    CU_ASSERT_EQUAL(ldpc_shannon_limit_ebn0_db(1.5), INFINITY);
    CU_ASSERT(isnan(ldpc_shannon_limit_ebn0_db(0)));
    CU_ASSERT(isnan(ldpc_shannon_limit_ebn0_db(NAN)));
}

TEST(limits, uncoded_bpsk_has_its_known_values)
{
    CU_ASSERT_DOUBLE_EQUAL(ldpc_uncoded_bpsk_ber(0), 0.0786496, 1e-7);
    CU_ASSERT_DOUBLE_EQUAL(ldpc_uncoded_bpsk_ber(9.5879), 1e-5, 1e-8);
    CU_ASSERT_EQUAL(ldpc_uncoded_bpsk_ber(100), 0);
}
