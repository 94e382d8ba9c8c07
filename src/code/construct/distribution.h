/* A degree distribution: what share of the columns, or of the rows, has each weight. */
#ifndef LDPC_CODE_CONSTRUCT_DISTRIBUTION_H
#define LDPC_CODE_CONSTRUCT_DISTRIBUTION_H

#include "ldpcsim/status.h"

#include <stdint.h>

enum { LDPC_MAX_DISTRIBUTION_TERMS = 100 };

typedef struct {
    uint32_t weight;
    double share; /* of the nodes */
} ldpc_degree_term;

typedef struct {
    uint32_t count;
    ldpc_degree_term terms[LDPC_MAX_DISTRIBUTION_TERMS]; /* heaviest first; the shares sum to 1 */
} ldpc_distribution;

typedef enum { LDPC_SHARE_OF_NODES, LDPC_SHARE_OF_EDGES } ldpc_perspective;

/* Reads "2:0.5,3:0.3,8:0.2". `option` names the text in messages. */
ldpc_status ldpc_distribution_parse(ldpc_distribution *distribution, const char *text,
                                    ldpc_perspective perspective, const char *option,
                                    ldpc_error *error);

double ldpc_distribution_mean(const ldpc_distribution *distribution);

/* Gives `nodes` nodes their weights, heaviest first. Each count is within 1 of its share. */
void ldpc_distribution_deal(const ldpc_distribution *distribution, uint32_t nodes,
                            uint32_t *weights);

#endif
