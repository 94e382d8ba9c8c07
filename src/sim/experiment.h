/* Settings and a code, turned into what the engine and the sweep work from. */
#ifndef LDPC_SIM_EXPERIMENT_H
#define LDPC_SIM_EXPERIMENT_H

#include "sim/crew.h"
#include "sim/curve.h"
#include "sim/points.h"
#include "sim/settings.h"
#include "sim/stop_rule.h"

typedef struct {
    ldpc_plan plan;
    ldpc_engine_options engine;
    ldpc_stop_rule rule;
    ldpc_curve empty_curve; /* the axis and the sizes */
    ldpc_points points;     /* none: find them automatically */
} ldpc_experiment;

/* Checks the settings against each other and the code. The experiment owns nothing. */
ldpc_status ldpc_experiment_from(ldpc_experiment *experiment, const ldpc_code *code,
                                 const ldpc_settings *settings, ldpc_error *error);

/* The engine must outlive the crew. */
ldpc_crew ldpc_engine_crew(ldpc_engine *engine);

#endif
