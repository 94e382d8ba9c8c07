/* The plan of the circulant kernel. circulant_plan.c chooses its sizes, and circulant_source.c
 * assigns storage to each edge and writes the source. */
#ifndef LDPC_ENGINE_GPU_PLAN_CIRCULANT_PLAN_H
#define LDPC_ENGINE_GPU_PLAN_CIRCULANT_PLAN_H

#include "engine/gpu/plan/base_graph.h"
#include "engine/gpu/plan/planner.h"

typedef struct {
    ldpc_base_graph graph;
    uint32_t stored; /* values stored for each edge */
    uint32_t extras;
    bool calls_rule; /* the check rule is a function for each degree, instead of inline code */
    uint32_t staged[EDGE_TABLES]; /* slots of each table in shared memory, or 0 */
    uint32_t messages, channels;  /* words of messages and of channel LLRs for each thread */
    uint32_t register_words, pack_words, shared_packs, global_packs;
    uint32_t shifts, kept_shifts;
    uint32_t shift[LDPC_BASE_EDGES]; /* the nonzero shifts, most used first */
} circulant_plan;

void ldpc_write_circulant_source(ldpc_kernel_plan *kernel, circulant_plan *plan,
                                 const ldpc_kernel_request *request);

static inline uint32_t packs_for(const circulant_plan *plan, uint32_t words)
{
    return (words + plan->pack_words - 1) / plan->pack_words;
}

static inline bool has_channel_word(const ldpc_base_edge *edge, const ldpc_plan *plan)
{
    return edge->flags & EDGE_FIRST && (edge->flags & EDGE_LAST || plan->schedule == LDPC_FLOODING);
}

/* The edge of a degree-one column stores only what the extras read. */
static inline bool has_word(const circulant_plan *plan, const ldpc_base_edge *edge, uint32_t word)
{
    if (!(edge->flags & EDGE_FIRST && edge->flags & EDGE_LAST))
        return word < plan->stored;
    return (word == 0 && plan->extras & (EXTRA_OLD | EXTRA_DAMPING)) ||
           (word == 1 && plan->extras & EXTRA_STATE);
}

#endif
