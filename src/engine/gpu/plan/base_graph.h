/* The base graph of a quasi-cyclic code, scheduled for the circulant kernel
 * (kernels/gpu/circulant.h). It records how each block row is rotated among the threads, where
 * barriers are needed, and how each edge accesses its posterior. */
#ifndef LDPC_ENGINE_GPU_PLAN_BASE_GRAPH_H
#define LDPC_ENGINE_GPU_PLAN_BASE_GRAPH_H

#include "engine/wiring.h"

/* Beyond these the kernel takes too long to compile, or a row does not fit in registers. */
enum { LDPC_BASE_EDGES = 400, LDPC_BASE_COLUMNS = 128, LDPC_BASE_DEGREE = 40 };
enum { LDPC_BASE_SIZE = 1024 }; /* the largest circulant, since each row needs a thread */

enum { LDPC_EDGE_WORDS = 3 };

typedef struct {
    uint32_t row, column;
    uint32_t shift; /* thread t has element (t + shift) % size of the block column */
    int previous;   /* index of the previous edge in the same column, or -1 */
    /* Indices of the thread's words that hold these values, or -1. The planner assigns them.
     * The edge's own values are in the order of stored_position (kernels/schedule/edge_storage.h).
     */
    int message[LDPC_EDGE_WORDS], channel;
    int kept;       /* index of the precomputed offset for this shift, or -1 */
    uint32_t flags; /* EDGE_... of kernels/gpu/launch.h */
} ldpc_base_edge;

typedef struct {
    uint32_t first, degree, linked;
    bool starts_step;
    uint32_t number;   /* of the first edge of its first row, in the wiring */
    uint32_t rotation; /* thread t has row (t + rotation) % size */
} ldpc_base_row;

typedef struct {
    uint32_t size, rows, edges; /* empty rows are left out */
    uint32_t held_columns;
    ldpc_base_row row[LDPC_BASE_EDGES];
    ldpc_base_edge edge[LDPC_BASE_EDGES];
} ldpc_base_graph;

typedef struct {
    uint32_t carry_rows;  /* a posterior may stay in a register for at most this many rows */
    uint32_t early_edges; /* at most this many posteriors of a row are prefetched */
} ldpc_base_limits;

/* Builds the graph. Returns false if the code is not quasi-cyclic, has a circulant of weight 2 or
 * more, or exceeds the limits above. */
bool ldpc_base_graph_build(ldpc_base_graph *graph, const ldpc_plan *plan, const ldpc_wiring *wiring,
                           ldpc_base_limits limits);

bool ldpc_base_graph_has_degree(const ldpc_base_graph *graph, uint32_t degree);

#endif
