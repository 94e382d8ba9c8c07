#include "sim/experiment.h"

#include "base/error.h"

#include <math.h>

static ldpc_plan plan_of(const ldpc_code *code, const ldpc_setting_value *of)
{
    return (ldpc_plan){
        .code = code,
        .rule = (uint32_t)of[LDPC_SET_RULE].whole,
        .schedule = (ldpc_schedule)of[LDPC_SET_SCHEDULE].whole,
        .precision = (ldpc_precision)of[LDPC_SET_PRECISION].whole,
        .iterations = (uint32_t)of[LDPC_SET_ITERATIONS].whole,
        .stop_on_syndrome = of[LDPC_SET_STOP].whole == LDPC_STOP_SYNDROME,
        .alpha = of[LDPC_SET_ALPHA].real,
        .beta = of[LDPC_SET_BETA].real,
        .clip = of[LDPC_SET_CLIP].real,
        .zero_source = of[LDPC_SET_SOURCE].whole == LDPC_SOURCE_ZERO,
        .count_codeword = of[LDPC_SET_COUNT].whole == LDPC_COUNT_CODEWORD,
        .seed = of[LDPC_SET_SEED].whole,
    };
}

static ldpc_engine_options engine_options_of(const ldpc_setting_value *of)
{
    return (ldpc_engine_options){
        .device = (ldpc_device)of[LDPC_SET_DEVICE].whole,
        .threads = (uint32_t)of[LDPC_SET_THREADS].whole,
        .isa = (ldpc_isa)of[LDPC_SET_ISA].whole,
        .bundle = (uint32_t)of[LDPC_SET_BUNDLE].whole,
    };
}

static ldpc_stop_rule stop_rule_of(const ldpc_settings *settings)
{
    const ldpc_setting_value *of = settings->of;
    const bool timed = ldpc_settings_get(settings, "max-time") && of[LDPC_SET_MAX_TIME].real > 0;
    return (ldpc_stop_rule){
        .frame_errors =
            of[LDPC_SET_FRAME_ERRORS].whole ? of[LDPC_SET_FRAME_ERRORS].whole : UINT64_MAX,
        .max_frames =
            of[LDPC_SET_MAX_FRAMES].given ? of[LDPC_SET_MAX_FRAMES].whole : LDPC_MAX_FRAMES,
        .max_seconds = timed ? of[LDPC_SET_MAX_TIME].real : INFINITY,
    };
}

ldpc_status ldpc_experiment_from(ldpc_experiment *experiment, const ldpc_code *code,
                                 const ldpc_settings *settings, ldpc_error *error)
{
    if (!code || !settings)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "the code or the settings are NULL");
    LDPC_TRY(ldpc_settings_check(settings, error));
    const ldpc_setting_value *of = settings->of;
    const bool in_esn0 = of[LDPC_SET_ESN0].given;
    *experiment = (ldpc_experiment){
        .plan = plan_of(code, of), .engine = engine_options_of(of), .rule = stop_rule_of(settings)};
    experiment->empty_curve = (ldpc_curve){
        .axis = in_esn0 ? LDPC_SWEPT_ESN0 : LDPC_SWEPT_EBN0,
        .info_bits = code->k,
        .sent_bits = code->sent,
        .counted_bits = experiment->plan.count_codeword ? code->h.columns : code->k,
    };
    const char *points = of[in_esn0 ? LDPC_SET_ESN0 : LDPC_SET_EBN0].text;
    if (points)
        LDPC_TRY(ldpc_points_parse(&experiment->points, points, error));
    return ldpc_plan_check(&experiment->plan, error);
}

static ldpc_status run_engine(void *engine, uint32_t worker, const ldpc_point *point,
                              uint64_t first, uint32_t count, const frameOutcome **outcomes,
                              ldpc_error *error)
{
    return ldpc_engine_run(engine, worker, point, first, count, outcomes, error);
}

ldpc_crew ldpc_engine_crew(ldpc_engine *engine)
{
    const ldpc_engine_info *about = ldpc_engine_about(engine);
    return (ldpc_crew){about->workers, about->grain, about->max_count, run_engine, engine};
}
