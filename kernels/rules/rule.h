/* The interface of a check rule:
 *
 *   KERNEL_FN void rule_NAME(const checkNode *check, const ruleSettings *settings);
 *
 * A rule computes each check->out[i] from all check->in[j] with j other than i, and keeps its
 * magnitude within the clip. The degree is at least 2. A rule does not depend on the schedule or
 * the engine. */
#ifndef KERNELS_RULES_RULE_H
#define KERNELS_RULES_RULE_H

#include "bundle_elt.h"
#include "job.h"

#ifdef INTEGER_SAMPLES
#define FIXED_POINT 1
#elif !defined FIXED_POINT
#define FIXED_POINT 0
#endif

#ifndef PADDED_ROWS
#define PADDED_ROWS 0
#endif

/* Whether a rule's values are numbers of quantisation steps. A user-defined rule always has LLRs.
 */
#ifdef OWN_RULE
#define RULE_IN_STEPS 0
#else
#define RULE_IN_STEPS FIXED_POINT
#endif

/* Fixed point rounds ties away from zero, but floating-point hardware rounds them to even. Adding
 * this amount to a factor that is a multiple of 1/16 breaks every tie away from zero, and changes
 * no other result. */
#define TIE_BIAS (SAMPLE_WIDTH == 16 ? 1.0F / 2048 : 1.0F / 1048576)

/* Adding 1.5 * 2^23 rounds an FP32 number to an integer. */
#define ROUNDING_SHIFT 12582912.0F

#define DECLARE_OWN_PARAMETER(number, name) bundleElt name;
#define SET_OWN_PARAMETER(number, name)                                                            \
    settings.own.name = bundle_broadcast(job->decoder.own[number]);

typedef struct {
    bundleElt beta, clip;
    int lambda;
    bundleElt linear_peak;
#ifdef OWN_RULE
    bundleElt iteration;   /* counted from 0 */
    bundleElt step, scale; /* the LLR of one quantisation step, and its reciprocal; or both 1 */
#endif
#ifdef FOR_EACH_OWN_PARAMETER
    struct {
        FOR_EACH_OWN_PARAMETER(DECLARE_OWN_PARAMETER)
    } own;
#endif
} ruleSettings;

/* `unit` is the value of a sample that represents an LLR of 1, or one quantisation step. */
KERNEL_FN ruleSettings rule_settings(const kernelJob *job, float unit)
{
    ruleSettings settings;
    settings.beta = bundle_broadcast(job->beta * unit);
    settings.clip = bundle_broadcast(job->clip * unit);
    settings.lambda = (int)job->decoder.parameters.lambda;
    settings.linear_peak = bundle_broadcast(job->decoder.linear_peak * unit);
#ifdef OWN_RULE
    const float scale = job->quantiser.steps_per_llr > 0 ? job->quantiser.steps_per_llr : 1;
    settings.iteration = bundle_broadcast(0);
    settings.step = bundle_broadcast(1 / scale);
    settings.scale = bundle_broadcast(scale);
#endif
#ifdef FOR_EACH_OWN_PARAMETER
    FOR_EACH_OWN_PARAMETER(SET_OWN_PARAMETER)
#endif
    return settings;
}

/* Scratch values of one edge, which a rule can keep between its forward and its backward pass. */
typedef struct {
    signedMin least;
    bundleElt bundle;
    realVec real[3];
#if EXTRAS
    /* The schedule fills in those of these members that the extras need. */
    bundleElt old;               /* the edge's last message, without alpha; at first 0 */
    bundleElt state;             /* kept from one iteration to the next; at first 0 */
    uint32_t row, column, index; /* as in the exported matrix */
#endif
} edgeNotes;

/* One edge, as a user-defined variable rule sees it. */
typedef struct {
    bundleElt extrinsic, previous; /* as in variable/rule.h */
    bundleElt channel;
    uint32_t row, column, index;
} variableNode;

/* Each array has `degree` elements. In the fast kernels, the arrays are in registers. */
typedef struct {
    int degree;
    bundleElt *in;  /* variable-to-check messages */
    bundleElt *out; /* check-to-variable messages */
#ifdef OWN_RULE
    union {
        edgeNotes *notes, *edge;
    };
#else
    edgeNotes *notes;
#endif
#ifdef BUNDLE_GPU
    uint32_t padding; /* a bit for each edge that the row lacks */
#endif
} checkNode;

/* The GPU's table kernel may pad a row with edges whose input is infinite, if the rule is declared
 * with `.pads`. They must not change the other outputs. Only under min-sum can they be the first or
 * the last. */
#if PADDED_ROWS
#define IS_PADDING(check, i) ((i) < 32 && (check)->padding >> (i)&1)
#else
#define IS_PADDING(check, i) false
#endif

static_assert(sizeof(edgeNotes) + 2 * sizeof(bundleElt) <= CHECK_ELTS * sizeof(bundleElt),
              "the engines' check arrays hold an edge's input, output and notes");

#endif
