/* The plan of the table-driven kernel (kernels/gpu/table.h). table_plan.c tries each launch shape,
 * with the storage of table_storage.c and the cost model of table_cost.c. For the cheapest,
 * table_places.c arranges the columns, table_fill.c builds the tables, and table_source.c writes
 * the macros. */
#ifndef LDPC_ENGINE_GPU_PLAN_TABLE_PLAN_H
#define LDPC_ENGINE_GPU_PLAN_TABLE_PLAN_H

#include "engine/gpu/plan/planner.h"
#include "engine/gpu/plan/row_steps.h"

/* This limits a multiprocessor's frame memory, so that the longest codes still fill a GPU. */
enum { LDPC_MAX_FRAME_BYTES = 64 << 20 };

/* One way to run the decoder. */
typedef struct {
    uint32_t parts, copies, warps, blocks;
    uint32_t capacity; /* the most rows in a step */
    bool compresses;
    bool calls_rule; /* in the unrolled rounds: see kernels/gpu/called_rule.h */
    uint32_t unrolled_rounds, register_words;
    uint32_t rounds_at_once; /* in a turn of the loop */
    uint32_t shared_places;
    size_t lines; /* of the words that are not in registers */
    bool lines_shared, channel_shared;
    double cycles; /* multiprocessor cycles for one iteration of one bundle */
} ldpc_table_launch;

typedef struct {
    ldpc_kernel_plan *kernel;
    const ldpc_kernel_request *request;
    const ldpc_matrix *h;
    ldpc_row_steps steps;
    ldpc_slicing slicing;
    const ldpc_member *shapes[LDPC_OTHER_SHAPE]; /* a row of each shape that has unrolled code */
    uint32_t shape_count, shape_edges;
    uint32_t shape_degree, other_degree; /* largest row degree with, and without, unrolled code */
    uint32_t stored;                     /* values stored for each edge */
    bool stores_unlinked;                /* the edges of degree-one columns store them too */
    bool min_sum;                        /* the rule is declared so, and has no extras */
    uint32_t first_channel_place;        /* the places from here on keep their channel values */
    uint32_t chunk_entries;
    ldpc_table_launch launch;
} ldpc_table_plan;

static inline uint32_t ldpc_row_words(const ldpc_table_plan *plan, const ldpc_member *row,
                                      bool compresses)
{
    return row_words(plan->stores_unlinked ? row->degree : row->linked, plan->stored,
                     compresses && row->shape != LDPC_OTHER_SHAPE);
}

static inline uint32_t ldpc_chunks(const ldpc_table_plan *plan, uint32_t degree)
{
    return (degree + plan->chunk_entries - 1) / plan->chunk_entries;
}

/* Returns the chunks that a row of an unrolled shape may have. It is at least 1. */
static inline uint32_t ldpc_max_chunks(const ldpc_table_plan *plan)
{
    return plan->shape_degree ? ldpc_chunks(plan, plan->shape_degree) : 1;
}

/* Returns the words that a row of an unrolled shape may have. It is at least 1. */
uint32_t ldpc_max_row_words(const ldpc_table_plan *plan, bool compresses);

/* Completes a launch whose threads, blocks and form of messages are set, and returns whether it
 * fits. plan->slicing must be that of the launch. */
bool ldpc_table_fit(const ldpc_table_plan *plan, ldpc_table_launch *launch);

/* Sets the kernel's memory sizes for plan->launch, and defines the macros that locate its arrays.
 */
void ldpc_table_lay_out(const ldpc_table_plan *plan);

/* Estimates the instructions that update one edge. */
uint32_t ldpc_edge_instructions(const ldpc_table_plan *plan, bool compresses);

/* Estimates the share of the lines in global memory that miss the L2 cache. */
double ldpc_line_misses(const ldpc_table_plan *plan, const ldpc_table_launch *launch);

/* Estimates `launch->cycles`. plan->slicing must be that of the launch. */
double ldpc_table_cycles(const ldpc_table_plan *plan, const ldpc_table_launch *launch);

typedef struct {
    const ldpc_table_plan *plan;
    uint32_t *places; /* of each column */
    uint32_t *
        entries; /* for each slice, a line for each edge, with a column or NO_INDEX for each part */
    size_t entry_count;
} ldpc_table_columns;

/* Fills `places` and `entries`, and completes the plan's slices. */
ldpc_status ldpc_arrange_columns(const ldpc_table_columns *columns, ldpc_error *error);

/* Builds the tables for plan->launch, and defines their macros. */
ldpc_status ldpc_fill_tables(ldpc_table_plan *plan, ldpc_error *error);

/* Defines the lists of shapes and of unrolled rounds. */
void ldpc_write_table_source(const ldpc_table_plan *plan);

#endif
