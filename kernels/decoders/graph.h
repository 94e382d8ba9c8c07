/* The Tanner graph as one array of words, which src/engine/general/graph.c builds for any engine.
 * Edges are numbered row by row, in the order of each check's inputs. */
#ifndef KERNELS_DECODERS_GRAPH_H
#define KERNELS_DECODERS_GRAPH_H

#include "target.h"

/* An entry of a list. A GPU uses 16 bits where they suffice, so that the lists stay in its cache.
 */
#ifndef GRAPH_ENTRY
#define GRAPH_ENTRY uint32_t
#endif
typedef GRAPH_ENTRY graphEntry;

/* The array begins with this header: three sizes, and then the offset of each list. */
enum {
    GRAPH_ROWS,
    GRAPH_COLUMNS,
    GRAPH_STEPS,
    GRAPH_ROW_START,
    GRAPH_EDGE_COLUMN,
    GRAPH_COLUMN_START,
    GRAPH_COLUMN_EDGE,
    GRAPH_COLUMN_ROW,
    GRAPH_SHORTENED,
    GRAPH_STEP_START,
    GRAPH_STEP_MEMBER,
    GRAPH_STEP_EDGE_START,
    GRAPH_STEP_EDGE,
    GRAPH_STEP_ROW,
    GRAPH_CHAIN, /* 0 without a window */
    GRAPH_HEADER
};

/* The words of the list for window decoding. The first step of each position follows them, and then
 * the number of steps. */
enum {
    CHAIN_POSITIONS,
    CHAIN_WIDTH, /* as in src/code/chain.h */
    CHAIN_MEMORY,
    CHAIN_WINDOW,
    CHAIN_STOPS_EARLY,
    CHAIN_FIRST_STEP
};

typedef struct {
    uint32_t rows, columns, steps;
    const graphEntry *row_start, *edge_column;
    const graphEntry *column_start, *column_edge, *column_row; /* in row order */
    const graphEntry *shortened;                               /* 1 or 0 for each column */
    /* The columns of each step of the shuffled schedule. The columns of one step share no row, so
     * they can be updated in parallel. With a window or in layered decoding, the members are rows
     * that share no column. */
    const graphEntry *step_start, *step_member;
    /* Only for the shuffled schedule: each step's edges, in ascending order, and their rows. */
    const graphEntry *step_edge_start, *step_edge, *step_row;
    const graphEntry *chain; /* only with a window */
} tannerGraph;

KERNEL_FN tannerGraph graph_in(const uint32_t *words)
{
    const graphEntry *entries = (const graphEntry *)words;
    const tannerGraph graph = {words[GRAPH_ROWS],
                               words[GRAPH_COLUMNS],
                               words[GRAPH_STEPS],
                               entries + words[GRAPH_ROW_START],
                               entries + words[GRAPH_EDGE_COLUMN],
                               entries + words[GRAPH_COLUMN_START],
                               entries + words[GRAPH_COLUMN_EDGE],
                               entries + words[GRAPH_COLUMN_ROW],
                               entries + words[GRAPH_SHORTENED],
                               entries + words[GRAPH_STEP_START],
                               entries + words[GRAPH_STEP_MEMBER],
                               entries + words[GRAPH_STEP_EDGE_START],
                               entries + words[GRAPH_STEP_EDGE],
                               entries + words[GRAPH_STEP_ROW],
                               entries + words[GRAPH_CHAIN]};
    return graph;
}

KERNEL_FN uint32_t column_degree(const tannerGraph *graph, uint32_t column)
{
    return (uint32_t)(graph->column_start[column + 1] - graph->column_start[column]);
}

KERNEL_FN int row_degree(const tannerGraph *graph, uint32_t row)
{
    return (int)(graph->row_start[row + 1] - graph->row_start[row]);
}

/* Runs the next statement for each `element` from start[i] to start[i + 1] - 1. */
#define FOR_EACH_IN(element, start, i)                                                             \
    for (uint32_t element = (start)[i], list_end = (start)[(i) + 1]; (element) < list_end;         \
         (element)++)

/* Runs `statement` with `degree` set to that of `row`, unless the row is empty. An engine may
 * define FOR_EACH_ROW_DEGREE(DO, x) as DO(d, x) for each degree d that occurs. Then `degree` is a
 * constant, so loops unroll and arrays stay in registers. */
#ifdef FOR_EACH_ROW_DEGREE
#define CASE_OF_DEGREE(d, statement)                                                               \
    case d: {                                                                                      \
        const int degree = d;                                                                      \
        (statement);                                                                               \
    } break;
#define WITH_DEGREE_OF(graph, row, statement)                                                      \
    switch (row_degree(graph, row)) {                                                              \
        FOR_EACH_ROW_DEGREE(CASE_OF_DEGREE, statement)                                             \
    }
#else
#define WITH_DEGREE_OF(graph, row, statement)                                                      \
    {                                                                                              \
        const int degree = row_degree(graph, row);                                                 \
        if (degree > 0)                                                                            \
            (statement);                                                                           \
    }
#endif

#endif
