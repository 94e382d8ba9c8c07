/* What an engine simulates. Everything here affects the counts; nothing else does. */
#ifndef LDPC_ENGINE_PLAN_H
#define LDPC_ENGINE_PLAN_H

#include "code/code.h"

#include <stdbool.h>

enum {
    /* Changes whenever any frame's outcome would: see docs/numerics.md. */
    LDPC_NUMERICS_VERSION = 1,
    LDPC_MAX_ITERATIONS = 32767
};

#define LDPC_MAX_FRAMES (UINT64_C(1) << 56)

typedef enum { LDPC_LAYERED, LDPC_FLOODING } ldpc_schedule;
typedef enum { LDPC_F32, LDPC_F16 } ldpc_precision;

typedef struct {
    const char *name;    /* as --rule takes it */
    const char *summary; /* for --help */
    bool uses_alpha, uses_beta;
    double max_clip;
} ldpc_rule;

/* The check rules of kernels/rules/, ended by a NULL name. */
extern const ldpc_rule ldpc_rules[];

typedef struct {
    const ldpc_code *code;
    uint32_t rule; /* an index into ldpc_rules */
    ldpc_schedule schedule;
    ldpc_precision precision;
    uint32_t iterations; /* at most; 0 decides on the channel's values */
    bool stop_on_syndrome;
    double alpha, beta;  /* each read only by a rule that uses it */
    double clip;         /* bounds channel LLRs and messages */
    bool zero_source;    /* send the all-zero word instead of random codewords */
    bool count_codeword; /* count errors on all n columns, not on the k information bits */
    uint64_t seed;
} ldpc_plan;

/* One point of a sweep. */
typedef struct {
    double value; /* as the user gave it, on the sweep's axis; it keys the noise */
    double sigma; /* the noise's standard deviation, for symbols of +1 and -1 */
} ldpc_point;

/* Refuses values that the arithmetic cannot honour, naming the option. */
ldpc_status ldpc_plan_check(const ldpc_plan *plan, ldpc_error *error);

#endif
