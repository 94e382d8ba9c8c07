/* Too low a scale shifts the waterfall, because small LLRs are rounded coarsely. Too high a scale
 * makes an error floor, because saturated messages cannot correct the columns of low weight.
 *
 * From 6 bits on, a wide range of scales avoids both. Below that, the constants of this file are
 * fitted to the scales that need the least Eb/N0 for an FER of 1e-3. `make bench-scales` measures
 * how close they come. Where the floor depends too much on the protograph for any formula, the
 * fitted scale is only the start of a search by density evolution. */
#include "decoder/auto_scale.h"

#include "decoder/scale_search.h"
#include "theory/limits.h"

#include <math.h>

enum { NARROWEST_FITTED = 3, WIDE_BITS = 6 };

/* Codes are classed by the lowest column weight that is common in them. */
typedef enum { WEIGHT_1, WEIGHT_2, WEIGHT_3, WEIGHT_4_OR_MORE, CODE_CLASSES } code_class;

static const struct {
    /* By the messages' width: the largest message as an LLR, and the exponent of the spread. */
    double range[WIDE_BITS - NARROWEST_FITTED], exponent[WIDE_BITS - NARROWEST_FITTED];
    double oms_factor, qam_factor, fading_factor;
} fitted[CODE_CLASSES] = {
    [WEIGHT_1] = {{5.8, 5.8, 6.5}, {0.25, -0.1, -0.1}, 1.02, 0.83, 1},
    [WEIGHT_2] = {{5.9, 7.0, 8.3}, {0.37, 0.37, 0.37}, 1.08, 1, 1.13},
    [WEIGHT_3] = {{6.3, 6.5, 7.1}, {-0.56, -0.56, -0.56}, 1.16, 1, 1},
    [WEIGHT_4_OR_MORE] = {{3.8, 4.8, 5.6}, {-0.77, -0.77, -0.77}, 1, 1, 1},
};

typedef struct {
    code_class kind;
    uint32_t weight_2_columns;
    double rate;
    double gap_db; /* from the Shannon limit to an FER of 1e-3 */
} code_profile;

static code_profile profile_of(const ldpc_code *code)
{
    const ldpc_matrix *h = &code->mother.h;
    uint32_t columns[CODE_CLASSES] = {0};
    for (uint32_t column = 0; column < h->columns; column++) {
        const uint32_t weight = ldpc_column_degree(h, column);
        columns[weight >= 1 && weight <= 3 ? weight - 1 : WEIGHT_4_OR_MORE]++;
    }
    code_profile profile = {.weight_2_columns = columns[WEIGHT_2],
                            .rate = fmin((double)code->k / code->transmission.sent, 0.99)};
    while (profile.kind < WEIGHT_4_OR_MORE && columns[profile.kind] <= h->columns / 50)
        profile.kind++;
    profile.gap_db = 0.9 + ldpc_finite_length_gap_db(code);
    return profile;
}

/* Returns the Es/N0, not in dB, at which BPSK on AWGN is expected to give an FER of 1e-3. It is not
 * in the profile, because it takes as long as opening a 5G code and wide messages do not need it.
 */
static double waterfall_esn0(const code_profile *profile)
{
    const double ebn0_db = ldpc_shannon_limit_ebn0_db(profile->rate) + profile->gap_db;
    return profile->rate * pow(10, ebn0_db / 10);
}

/* Returns the standard deviation of an LLR at that Es/N0, over a typical value of 3. */
static double llr_spread(const code_profile *profile)
{
    return sqrt(8 * waterfall_esn0(profile)) / 3;
}

/* Returns the largest message in LSBs. An offset depends on the scale, but it is one LSB at the
 * narrow widths. */
static double largest_message(const ldpc_plan *plan)
{
    const double offset = ldpc_uses_beta(plan) ? 1 : 0;
    return fmax(ldpc_largest_scaled_message(plan) - offset, 1);
}

static double scale_for_wide_messages(const ldpc_plan *plan, const code_profile *profile)
{
    static const double scales[LDPC_MAX_BITS + 1] = {
        [WIDE_BITS] = 2, 3.5, 6, 10, 16, 32, 48, 64, 128, 256, 512};
    /* Punctured columns have small LLRs too, but an offset of 0.5 is exact only at even scales. */
    const bool small_llrs =
        profile->rate < 0.4 || (profile->kind == WEIGHT_1 && !ldpc_uses_beta(plan));
    /* So has a faded symbol. Only heavy columns have a floor low enough for a higher scale. */
    const bool fades = plan->link.antennas && profile->kind == WEIGHT_4_OR_MORE &&
                       plan->arithmetic.message_bits == WIDE_BITS;
    return scales[plan->arithmetic.message_bits] * (small_llrs || fades ? 1.5 : 1);
}

static double scale_for_narrow_messages(const ldpc_plan *plan, const code_profile *profile)
{
    const uint32_t bits = plan->arithmetic.message_bits;
    const code_class kind = profile->kind;
    /* Only columns of weight 1 and 2 depend on a single message being large enough. */
    const double steps = kind <= WEIGHT_2 ? largest_message(plan) : ldpc_fixed_limit(bits);
    const uint32_t width = bits > NARROWEST_FITTED ? bits - NARROWEST_FITTED : 0;
    double scale =
        steps / fitted[kind].range[width] * pow(llr_spread(profile), fitted[kind].exponent[width]);
    if (kind == WEIGHT_2) /* each of these columns adds to the floor */
        scale *= fmin(pow(profile->weight_2_columns / 1000.0, -0.19), 1);
    if (ldpc_uses_beta(plan) && bits == 4)
        scale *= fitted[kind].oms_factor;
    if (plan->link.antennas)
        return scale * fitted[kind].fading_factor;
    return ldpc_link_bits(&plan->link) >= 4 ? scale * fitted[kind].qam_factor : scale;
}

/* Where the LLRs are narrower than the messages, their own range limits the scale. */
static double scale_for_narrow_llrs(const ldpc_plan *plan, const code_profile *profile)
{
    const ldpc_arithmetic *widths = &plan->arithmetic;
    if (widths->llr_bits == 2 && profile->kind == WEIGHT_1)
        return widths->message_bits == 2 ? 0.15 : 0.25;
    if (widths->llr_bits == 2)
        return 0.23 * pow(llr_spread(profile), -0.9);
    return pow(ldpc_fixed_limit(widths->llr_bits) / 7.0, 0.95) * 4 / (3 * llr_spread(profile));
}

/* All LLRs of a BSC have one magnitude, so the scale only selects a whole number of LSBs. The
 * scale returned keeps that number over the whole waterfall. */
static double scale_for_bsc(const ldpc_plan *plan, const code_profile *profile, double scale)
{
    const double p = erfc(sqrt(1.5 * waterfall_esn0(profile))) / 2, llr = log((1 - p) / p);
    double steps = fmax(round(scale * llr), 1);
    if (profile->kind == WEIGHT_4_OR_MORE) /* their floor is far lower */
        steps++;
    /* At 2 LSBs, rounding cancels alpha. This harms codes with degree-one columns the most. */
    if (ldpc_uses_alpha(plan) && steps == 2 && profile->kind == WEIGHT_1 && scale * llr > 2.15)
        steps = 3;
    if (ldpc_uses_alpha(plan) && plan->arithmetic.message_bits == 3)
        steps = profile->kind <= WEIGHT_2 || scale * llr < 2 ? 1 : 3;
    return ldpc_bsc_scale(plan, steps, llr);
}

static bool levels_are_whole(const quantiserConstants *grid, float scale)
{
    for (uint32_t i = 0; i < grid->levels; i++)
        if (!ldpc_is_whole_steps(grid->level[i] * scale))
            return false;
    return true;
}

/* Returns the scale nearest to `wanted` that makes every level an integer within the LLR limit. If
 * there is none, it returns one for which ldpc_arithmetic_check can name the cause. */
static double scale_for_grid(const ldpc_plan *plan, double wanted)
{
    const quantiserConstants *grid = &plan->constants.quantiser;
    const double top = fmaxf(-grid->level[0], grid->level[grid->levels - 1]);
    const uint32_t limit = ldpc_fixed_limit(plan->arithmetic.llr_bits);
    /* A level causes no error floor if a single message can outweigh it. */
    wanted = fmax(wanted, largest_message(plan) / (2 * top));
    double best = 0;
    for (uint32_t steps = 1; steps <= (best > 0 ? limit : ldpc_fixed_limit(LDPC_MAX_BITS));
         steps++) {
        const float scale = (float)(steps / top);
        if (levels_are_whole(grid, scale) && (best == 0 || best * scale <= wanted * wanted))
            best = scale;
    }
    return best > 0 ? best : 1;
}

static double fitted_scale(const ldpc_plan *plan, const code_profile *profile)
{
    const ldpc_arithmetic *widths = &plan->arithmetic;
    double scale = widths->message_bits >= WIDE_BITS ? scale_for_wide_messages(plan, profile)
                                                     : scale_for_narrow_messages(plan, profile);
    if (widths->input == INPUT_GRID)
        return scale_for_grid(plan, ldpc_rounded_scale(scale));
    if (plan->link.channel == CHANNEL_BSC)
        return ldpc_rounded_scale(widths->message_bits <= 4 ? scale_for_bsc(plan, profile, scale)
                                                            : scale);
    if (widths->llr_bits == 2)
        return ldpc_rounded_scale(scale_for_narrow_llrs(plan, profile));
    if (widths->llr_bits < widths->message_bits)
        scale = fmin(scale, scale_for_narrow_llrs(plan, profile));
    return ldpc_rounded_scale(scale);
}

/* Heavier columns have their floor from cycles, which density evolution does not see. On a BSC, the
 * rounding of alpha matters even at 6 bits. */
static bool needs_search(const ldpc_plan *plan, const code_profile *profile)
{
    const uint32_t bits = plan->arithmetic.message_bits;
    if (plan->link.channel != CHANNEL_BSC)
        return profile->kind == WEIGHT_1 && bits <= 4;
    if (profile->kind == WEIGHT_1)
        return bits < WIDE_BITS || (bits == WIDE_BITS && ldpc_rule_of(plan)->uses_alpha);
    return profile->kind == WEIGHT_2 && bits == 4;
}

ldpc_status ldpc_automatic_scale(double *scale, const ldpc_plan *plan, ldpc_error *error)
{
    const code_profile profile = profile_of(ldpc_code_after(plan->code, 1));
    *scale = fitted_scale(plan, &profile);
    return needs_search(plan, &profile) ? ldpc_search_scale(scale, plan, error) : LDPC_OK;
}
