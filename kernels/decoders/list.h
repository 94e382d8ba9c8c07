/* The declaration of every choice of --rule, and of its parameters. */
#ifndef KERNELS_DECODERS_LIST_H
#define KERNELS_DECODERS_LIST_H

#include "variable/list.h"

/* RULE is a check rule of rules/, INTEGER_RULE is one that also runs in fixed point, and DECODER is
 * either min-sum with a variable rule or an algorithm that decoders/iterate.h runs. Each takes
 *
 *   (identifier, name, summary, largest clip, abilities: see ldpc_rule in src/decoder/algorithm.h)
 *
 * PARAMETER makes a setting and a member of decoderParameters. It takes
 *
 *   (uint32_t or float, member, name, default or NULL, least, most, rules that use it, summary)
 *
 * Several rules are written as "ms, nms or oms". Default file names depend on the order of a rule's
 * parameters, and change when it gets a new one that has a default. */
#define DECLARATIONS(RULE, INTEGER_RULE, DECODER, PARAMETER)                                       \
    RULE(spa, "spa", "sum-product", 80, .heavy = true, .pads = true)                               \
    INTEGER_RULE(ms, "ms", "min-sum", 1e30, .fixed_point = true, .min_sum = true, .pads = true)    \
    INTEGER_RULE(nms, "nms", "normalised min-sum, with `alpha`", 1e30, .fixed_point = true,        \
                 .uses_alpha = true, .min_sum = true, .pads = true)                                \
    INTEGER_RULE(oms, "oms", "offset min-sum, with `beta`", 1e30, .fixed_point = true,             \
                 .uses_beta = true, .min_sum = true, .pads = true)                                 \
    RULE(minstar, "minstar", "sum-product by pairwise box-plus", 1e30, .heavy = true)              \
    RULE(aminstar, "aminstar", "approximate min*", 1e30, .heavy = true)                            \
                                                                                                   \
    RULE(lambda_min, "lambda-min", "sum-product of the `lambda` weakest inputs", 80,               \
         .heavy = true)                                                                            \
    PARAMETER(uint32_t, lambda, "lambda", "3", 2, 1000, "lambda-min",                              \
              "how many of the weakest inputs count")                                              \
                                                                                                   \
    INTEGER_RULE(spa_linear, "spa-linear", "sum-product with a piecewise-linear correction", 1e30, \
                 .fixed_point = true, .pads = true)                                                \
                                                                                                   \
    DECODER(scms, "scms", "self-corrected min-sum", 1e30,                                          \
            .variable_rule = VARIABLE_self_corrected)                                              \
    DECODER(gallager_a, "gallager-a", "hard messages, overruled by all other checks", 1e30,        \
            .floods_only = true)                                                                   \
                                                                                                   \
    DECODER(gallager_b, "gallager-b", "hard messages, overruled by `votes` checks", 1e30,          \
            .floods_only = true)                                                                   \
    PARAMETER(uint32_t, votes, "votes", NULL, 1, 1000, "gallager-b",                               \
              "the checks that overrule the channel; if left out, enough to outvote it")           \
                                                                                                   \
    DECODER(gallager_e, "gallager-e", "hard messages with erasures", 1e30, .floods_only = true)    \
    PARAMETER(uint32_t, doubled, "doubled", "1", 0, LDPC_MAX_ITERATIONS, "gallager-e",             \
              "the first iterations in which the channel counts twice")                            \
                                                                                                   \
    DECODER(wbf, "wbf", "weighted bit flipping", 1e30, .floods_only = true)                        \
    PARAMETER(float, channel_weight, "channel-weight", "0", 0, 10, "wbf",                          \
              "the weight of a bit's own reliability")                                             \
                                                                                                   \
    DECODER(ngdbf, "ngdbf", "noisy gradient-descent bit flipping", 1e30, .floods_only = true,      \
            .uses_samples = true)                                                                  \
    PARAMETER(float, threshold, "threshold", "-0.9", -100, 100, "ngdbf",                           \
              "the initial energy below which a bit flips")                                        \
    PARAMETER(float, threshold_decay, "threshold-decay", "0.95", 0, 1, "ngdbf",                    \
              "multiplies the threshold of a bit that does not flip")                              \
    PARAMETER(float, check_weight, "check-weight", "0.75", 0, 10, "ngdbf",                         \
              "the weight of a check in a bit's energy")                                           \
    PARAMETER(float, noise_scale, "noise-scale", "0.9", 0, 10, "ngdbf",                            \
              "the decoder's own noise, as a multiple of the channel's")                           \
    PARAMETER(float, sample_limit, "sample-limit", "2.5", 0, 100, "ngdbf",                         \
              "the largest magnitude of a channel sample")

#define SKIP_ROW(...)
#define FOR_EACH_RULE(ROW) DECLARATIONS(ROW, ROW, SKIP_ROW, SKIP_ROW)
#define FOR_EACH_INTEGER_RULE(ROW) DECLARATIONS(SKIP_ROW, ROW, SKIP_ROW, SKIP_ROW)
#define FOR_EACH_DECODER(ROW) DECLARATIONS(SKIP_ROW, SKIP_ROW, ROW, SKIP_ROW)
#define FOR_EACH_PARAMETER(ROW) DECLARATIONS(SKIP_ROW, SKIP_ROW, SKIP_ROW, ROW)

#define RULE_NUMBER(name, ...) RULE_##name,
enum { FOR_EACH_RULE(RULE_NUMBER) RULES };

#define DECODER_NUMBER(name, ...) DECODER_##name,
enum { DECODER_plain, FOR_EACH_DECODER(DECODER_NUMBER) DECODERS };

enum { SCHEDULE_LAYERED, SCHEDULE_FLOODING, SCHEDULE_SHUFFLED };

#endif
