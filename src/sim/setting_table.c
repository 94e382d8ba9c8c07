/* The one table behind parsing, --help, validation, the result file and the resume check. */
#include "engine/engine.h"
#include "sim/settings.h"

static const char *const channels[] = {"awgn", NULL};
static const char *const modulations[] = {"bpsk", NULL};
static const char *const sources[] = {
    [LDPC_SOURCE_RANDOM] = "random", [LDPC_SOURCE_ZERO] = "zero", NULL};
static const char *const counts[] = {
    [LDPC_COUNT_INFO] = "info", [LDPC_COUNT_CODEWORD] = "codeword", NULL};
static const char *const schedules[] = {
    [LDPC_LAYERED] = "layered", [LDPC_FLOODING] = "flooding", NULL};
static const char *const stops[] = {
    [LDPC_STOP_SYNDROME] = "syndrome", [LDPC_STOP_NONE] = "none", NULL};
static const char *const precisions[] = {[LDPC_F32] = "f32", [LDPC_F16] = "f16", NULL};
static const char *const devices[] = {
    [LDPC_DEVICE_AUTO] = "auto", [LDPC_DEVICE_CPU] = "cpu", [LDPC_DEVICE_GPU] = "gpu", NULL};
static const char *const isas[] = {[LDPC_ISA_AUTO] = "auto",
                                   [LDPC_ISA_SCALAR] = "scalar",
                                   [LDPC_ISA_PORTABLE] = "portable",
                                   [LDPC_ISA_NEON] = "neon",
                                   [LDPC_ISA_AVX2] = "avx2",
                                   [LDPC_ISA_AVX512] = "avx512",
                                   NULL};
static const char *const row_orders[] = {"natural", "parallel", NULL}; /* as in ldpc_row_order */

static const char *rule_choice(size_t index, const char **summary)
{
    const ldpc_rule *rule = ldpc_rules;
    for (; rule->name && index > 0; index--)
        rule++;
    *summary = rule->summary;
    return rule->name;
}

static bool rule_uses_alpha(const ldpc_settings *settings)
{
    return ldpc_rules[settings->of[LDPC_SET_RULE].whole].uses_alpha;
}

static bool rule_uses_beta(const ldpc_settings *settings)
{
    return ldpc_rules[settings->of[LDPC_SET_RULE].whole].uses_beta;
}

static bool without_ebn0(const ldpc_settings *settings)
{
    return !settings->of[LDPC_SET_EBN0].given;
}

static bool without_transpose(const ldpc_settings *settings)
{
    return !settings->of[LDPC_SET_TRANSPOSE].given;
}

/* --max-frames lifts the default time cap. */
static bool time_is_capped(const ldpc_settings *settings)
{
    return settings->of[LDPC_SET_MAX_TIME].given || !settings->of[LDPC_SET_MAX_FRAMES].given;
}

/* The code's settings are only recorded: its hash identifies it, wherever its file has moved.
 * The row order is recorded from the code itself, which knows what the default came to. */
/* clang-format off */
const ldpc_setting ldpc_setting_table[LDPC_SETTING_COUNT] = {
    [LDPC_SET_EBN0] = {
        {"ebn0", "DB", NULL, LDPC_GROUP_CHANNEL,
         "Eb/N0 in dB, as 1:0.5:3 (start:step:stop) or 1,1.5,2; found automatically if left out"},
        .kind = LDPC_KIND_POINTS, .role = LDPC_ROLE_UNRECORDED},
    [LDPC_SET_ESN0] = {
        {"esn0", "DB", NULL, LDPC_GROUP_CHANNEL, "the same for Es/N0"},
        .kind = LDPC_KIND_POINTS, .role = LDPC_ROLE_UNRECORDED,
        .applies = without_ebn0, .needs = "cannot be combined with --ebn0: give one of them"},
    [LDPC_SET_CHANNEL] = {
        {"channel", "NAME", "awgn", LDPC_GROUP_CHANNEL, "the channel"},
        .kind = LDPC_KIND_CHOICE, .role = LDPC_ROLE_IDENTIFIES, .choices = channels},
    [LDPC_SET_MODULATION] = {
        {"modulation", "NAME", "bpsk", LDPC_GROUP_CHANNEL, "the modulation"},
        .kind = LDPC_KIND_CHOICE, .role = LDPC_ROLE_IDENTIFIES, .choices = modulations},
    [LDPC_SET_SOURCE] = {
        {"source", "NAME", "random", LDPC_GROUP_CHANNEL, "the codewords sent"},
        .kind = LDPC_KIND_CHOICE, .role = LDPC_ROLE_IDENTIFIES, .choices = sources},
    [LDPC_SET_COUNT] = {
        {"count", "NAME", "info", LDPC_GROUP_CHANNEL, "the bits on which errors are counted"},
        .kind = LDPC_KIND_CHOICE, .role = LDPC_ROLE_IDENTIFIES, .choices = counts},
    [LDPC_SET_SEED] = {
        {"seed", "N", "1", LDPC_GROUP_CHANNEL, "keys the messages and the noise"},
        .kind = LDPC_KIND_WHOLE, .role = LDPC_ROLE_IDENTIFIES, .most = UINT64_MAX},

    [LDPC_SET_RULE] = {
        {"rule", "NAME", "spa", LDPC_GROUP_DECODER, "the check rule"},
        .kind = LDPC_KIND_CHOICE, .role = LDPC_ROLE_IDENTIFIES, .choice = rule_choice},
    [LDPC_SET_ALPHA] = {
        {"alpha", "X", "0.75", LDPC_GROUP_DECODER, "the factor of a normalised rule"},
        .kind = LDPC_KIND_REAL, .role = LDPC_ROLE_IDENTIFIES,
        .applies = rule_uses_alpha, .needs = "needs a rule that uses it, such as --rule nms"},
    [LDPC_SET_BETA] = {
        {"beta", "X", "0.5", LDPC_GROUP_DECODER, "the offset of an offset rule"},
        .kind = LDPC_KIND_REAL, .role = LDPC_ROLE_IDENTIFIES,
        .applies = rule_uses_beta, .needs = "needs a rule that uses it, such as --rule oms"},
    [LDPC_SET_SCHEDULE] = {
        {"schedule", "NAME", "layered", LDPC_GROUP_DECODER, "the order of updates"},
        .kind = LDPC_KIND_CHOICE, .role = LDPC_ROLE_IDENTIFIES, .choices = schedules},
    [LDPC_SET_ITERATIONS] = {
        {"iterations", "N", "50", LDPC_GROUP_DECODER, "at most; 0 gives the raw channel"},
        .kind = LDPC_KIND_WHOLE, .role = LDPC_ROLE_IDENTIFIES, .most = LDPC_MAX_ITERATIONS},
    [LDPC_SET_STOP] = {
        {"stop", "NAME", "syndrome", LDPC_GROUP_DECODER, "what ends a frame's decoding early"},
        .kind = LDPC_KIND_CHOICE, .role = LDPC_ROLE_IDENTIFIES, .choices = stops},
    [LDPC_SET_PRECISION] = {
        {"precision", "NAME", "f32", LDPC_GROUP_DECODER, "the arithmetic"},
        .kind = LDPC_KIND_CHOICE, .role = LDPC_ROLE_IDENTIFIES, .choices = precisions},
    [LDPC_SET_CLIP] = {
        {"clip", "X", "64", LDPC_GROUP_DECODER, "bounds channel LLRs and messages"},
        .kind = LDPC_KIND_REAL, .role = LDPC_ROLE_IDENTIFIES},

    [LDPC_SET_FRAME_ERRORS] = {
        {"frame-errors", "N", "100", LDPC_GROUP_STOP, "at this many frame errors; 0 turns it off"},
        .kind = LDPC_KIND_WHOLE, .role = LDPC_ROLE_RECORDED, .most = LDPC_MAX_FRAMES},
    [LDPC_SET_MAX_FRAMES] = {
        {"max-frames", "N", NULL, LDPC_GROUP_STOP,
         "at this many frames, as 1e9; lifts the default time cap"},
        .kind = LDPC_KIND_WHOLE, .role = LDPC_ROLE_RECORDED, .least = 1, .most = LDPC_MAX_FRAMES},
    [LDPC_SET_MAX_TIME] = {
        {"max-time", "TIME", "60s", LDPC_GROUP_STOP,
         "after this long, as 90s, 10m, 2h or 1d; 0 turns it off"},
        .kind = LDPC_KIND_DURATION, .role = LDPC_ROLE_RECORDED, .applies = time_is_capped},

    [LDPC_SET_DEVICE] = {
        {"device", "NAME", "auto", LDPC_GROUP_ENGINE, "where to simulate"},
        .kind = LDPC_KIND_CHOICE, .role = LDPC_ROLE_UNRECORDED, .choices = devices},
    [LDPC_SET_THREADS] = {
        {"threads", "N", NULL, LDPC_GROUP_ENGINE, "CPU threads; one a core if left out"},
        .kind = LDPC_KIND_WHOLE, .role = LDPC_ROLE_UNRECORDED, .least = 1, .most = 1024},
    [LDPC_SET_ISA] = {
        {"isa", "NAME", "auto", LDPC_GROUP_ENGINE, "the CPU's instruction set"},
        .kind = LDPC_KIND_CHOICE, .role = LDPC_ROLE_UNRECORDED, .choices = isas},
    [LDPC_SET_BUNDLE] = {
        {"bundle", "N", NULL, LDPC_GROUP_ENGINE,
         "packets decoded together; the engine chooses if left out"},
        .kind = LDPC_KIND_WHOLE, .role = LDPC_ROLE_UNRECORDED, .least = 1, .most = 1024},

    [LDPC_SET_FORMAT] = {
        {"format", "NAME", NULL, LDPC_GROUP_CODE,
         "alist, qc, base, dense, mtx, triplets, pchk, rows, rows0 or rows1; the file's content "
         "decides if left out"},
        .kind = LDPC_KIND_TEXT, .role = LDPC_ROLE_RECORDED},
    [LDPC_SET_LIFT] = {
        {"lift", "Z", NULL, LDPC_GROUP_CODE, "expand a base matrix with circulants of this size"},
        .kind = LDPC_KIND_WHOLE, .role = LDPC_ROLE_RECORDED, .least = 1, .most = LDPC_MAX_DIMENSION},
    [LDPC_SET_TRANSPOSE] = {
        {"transpose", NULL, NULL, LDPC_GROUP_CODE, "the file holds the transpose of H"},
        .kind = LDPC_KIND_FLAG, .role = LDPC_ROLE_RECORDED},
    [LDPC_SET_NO_TRANSPOSE] = {
        {"no-transpose", NULL, NULL, LDPC_GROUP_CODE, "the file holds H, whatever its shape"},
        .kind = LDPC_KIND_FLAG, .role = LDPC_ROLE_RECORDED,
        .applies = without_transpose, .needs = "contradicts --transpose: give one of them"},
    [LDPC_SET_ROW_ORDER] = {
        {"row-order", "NAME", NULL, LDPC_GROUP_CODE,
         "as the file or standard has them, or regrouped to run together; if left out, parallel "
         "for dvbs2 and ccsds-tc only"},
        .kind = LDPC_KIND_CHOICE, .role = LDPC_ROLE_UNRECORDED, .choices = row_orders},
    [LDPC_SET_PUNCTURE] = {
        {"puncture", "COLUMNS", NULL, LDPC_GROUP_CODE, "columns not sent, from 0, as 0-95,200"},
        .kind = LDPC_KIND_TEXT, .role = LDPC_ROLE_RECORDED},
    [LDPC_SET_SHORTEN] = {
        {"shorten", "COLUMNS", NULL, LDPC_GROUP_CODE,
         "columns whose bits are fixed at 0 and not sent, given likewise"},
        .kind = LDPC_KIND_TEXT, .role = LDPC_ROLE_RECORDED},
    [LDPC_SET_RV] = {
        {"rv", "N", NULL, LDPC_GROUP_CODE, "the redundancy version of nr:E:K, from 0 to 3"},
        .kind = LDPC_KIND_WHOLE, .role = LDPC_ROLE_RECORDED, .most = 3},
    [LDPC_SET_BG] = {
        {"bg", "N", NULL, LDPC_GROUP_CODE,
         "the base graph of nr:E:K, 1 or 2; as the standard selects it if left out"},
        .kind = LDPC_KIND_WHOLE, .role = LDPC_ROLE_RECORDED, .least = 1, .most = 2},
};
/* clang-format on */
