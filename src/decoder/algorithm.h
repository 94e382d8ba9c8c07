/* The decoding algorithm of a plan: its check node rule, or a decoder with its own iteration. */
#ifndef LDPC_DECODER_ALGORITHM_H
#define LDPC_DECODER_ALGORITHM_H

#include "decoder/edge_values.h"
#include "decoder/rule_text.h"
#include "decoders/list.h"
#include "job.h"
#include "ldpcsim/status.h"

struct ldpc_plan;

typedef enum {
    LDPC_LAYERED = SCHEDULE_LAYERED,
    LDPC_FLOODING = SCHEDULE_FLOODING,
    LDPC_SHUFFLED = SCHEDULE_SHUFFLED
} ldpc_schedule;

/* The properties of one choice of the setting `rule`. */
typedef struct {
    const char *name;    /* the value of `rule` */
    const char *summary; /* for --help */
    bool uses_alpha, uses_beta;
    bool fixed_point; /* it also runs in fixed point */
    bool heavy;       /* it splits a bundle into parts, and costs as much as sum-product */
    bool min_sum; /* the order of inputs has no effect, and outputs have at most two magnitudes */
    bool pads;    /* it ignores padding: see IS_PADDING in kernels/rules/rule.h */
    bool floods_only;       /* it supports only the flooding schedule */
    bool uses_samples;      /* it works on the channel's samples, and must know the noise level */
    double max_clip;        /* a larger clip would break its arithmetic */
    uint32_t variable_rule; /* from kernels/variable/list.h */
} ldpc_rule;

/* The check rules of kernels/rules/, ended by a NULL name. */
extern const ldpc_rule ldpc_rules[];

/* Lists the choices of `rule`: the check rules, then the decoders of kernels/decoders/, then the
 * user-defined rule. Returns NULL after the last. */
const ldpc_rule *ldpc_rule_at(size_t choice);

/* The settings that only some decoders use. A zeroed structure is plain message passing. */
typedef struct {
    uint32_t decoder; /* from kernels/decoders/list.h; all but DECODER_plain use RULE_ms */
    decoderParameters parameters;
    uint32_t varied; /* the number of per-iteration values of alpha and beta, or 0 */
    /* The source and file name of a user-defined rule, which replaces plan->rule. Both must outlive
     * the plan. */
    const char *rule_source, *rule_file;
    ldpc_rule_needs own; /* of that rule, with the values of its parameters */
    bool scaled;         /* alpha applies, even if it is not a parameter of the rule */
    double damping;
    ldpc_edge_term term[EDGE_TABLES];
} ldpc_algorithm;

/* Selects ldpc_rule_at(choice). For the user-defined rule, the caller must also set rule_source. */
void ldpc_choose_rule(struct ldpc_plan *plan, size_t choice);

/* Returns the rule or decoder that the plan uses. */
const ldpc_rule *ldpc_rule_of(const struct ldpc_plan *plan);

/* Whether the plan needs the general decoders of kernels/decoders/, instead of the faster row
 * schedule of kernels/schedule/row.h. */
bool ldpc_is_general(const struct ldpc_plan *plan);

/* Whether the messages depend on alpha, and on beta. */
bool ldpc_uses_alpha(const struct ldpc_plan *plan);
bool ldpc_uses_beta(const struct ldpc_plan *plan);

/* Returns a value of kernels/variable/list.h. */
uint32_t ldpc_variable_rule(const struct ldpc_plan *plan);

/* Returns the sum of the extras (kernels/extras.h) that the plan needs. */
uint32_t ldpc_extras(const struct ldpc_plan *plan);

/* Returns an upper bound, at least 1, on the factor by which alpha and the weights multiply. */
double ldpc_largest_gain(const struct ldpc_plan *plan);

/* How many values are stored in the array of messages for each edge: the message, a rule's state,
 * and in kernels/schedule/row.h the variable rule's last message. */
uint32_t ldpc_stored_messages(const struct ldpc_plan *plan);

/* Fails, naming the setting, if the engines cannot run the plan's algorithm. */
ldpc_status ldpc_algorithm_check(const struct ldpc_plan *plan, ldpc_error *error);

/* Fills in the job's alpha, beta (as an LLR) and decoder. Its channel must be set already. */
void ldpc_algorithm_job(kernelJob *job, const struct ldpc_plan *plan);

#endif
