/* Prepares the adjacency lists (kernels/decoders/graph.h) for the kernels that follow them. */
#include "decoders/graph.h"
#include "engine/general/graph.h"
#include "engine/gpu/plan/planner.h"
#include "util/error.h"

#include <string.h>

enum { MAX_UNROLLED_DEGREE = 32 };

/* Lists the row degrees, so that each gets unrolled code, unless that takes too long to compile. */
static void define_row_degrees(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request)
{
    const ldpc_matrix *h = &request->plan->code->mother.h;
    const uint32_t max_degree = request->wiring->max_degree;
    const uint32_t max_edges = ldpc_rule_of(request->plan)->heavy ? 80 / kernel->packets : 128;
    bool occurs[MAX_UNROLLED_DEGREE + 1] = {false};
    uint32_t edges = 0;
    if (max_degree > MAX_UNROLLED_DEGREE)
        return;
    for (uint32_t row = 0; row < h->rows; row++) {
        const uint32_t degree = ldpc_row_degree(h, row);
        edges += occurs[degree] ? 0 : degree;
        occurs[degree] = true;
    }
    if (edges > max_edges)
        return;
    ldpc_text_add(&kernel->source, "#define FOR_EACH_ROW_DEGREE(DO, x)");
    for (uint32_t degree = 1; degree <= max_degree; degree++)
        if (occurs[degree])
            ldpc_text_add(&kernel->source, " DO(%u, x)", degree);
    ldpc_text_add(&kernel->source, "\n");
}

/* Packs the graph's lists into entries of 16 bits, in place, if every entry fits. */
static void narrow_graph(ldpc_kernel_plan *kernel)
{
    ldpc_gpu_table *graph = &kernel->tables[TABLE_GRAPH];
    uint32_t *lists = graph->owned + GRAPH_HEADER;
    const size_t entries = graph->count - GRAPH_HEADER;
    for (size_t i = 0; i < entries; i++)
        if (lists[i] > UINT16_MAX)
            return;
    for (size_t i = 0; i < entries; i++) {
        const uint16_t entry = (uint16_t)lists[i];
        memcpy((char *)lists + i * sizeof entry, &entry, sizeof entry);
    }
    for (int list = GRAPH_ROW_START; list < GRAPH_HEADER; list++)
        graph->owned[list] += graph->owned[list] ? GRAPH_HEADER : 0;
    graph->count = GRAPH_HEADER + (entries + 1) / 2;
    ldpc_text_add(&kernel->source, "#define GRAPH_ENTRY uint16_t\n");
}

ldpc_status ldpc_plan_graph(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request,
                            ldpc_error *error)
{
    ldpc_gpu_table *graph = &kernel->tables[TABLE_GRAPH];
    LDPC_TRY(
        ldpc_general_graph(&graph->owned, &graph->count, request->plan, request->wiring, error));
    graph->words = graph->owned;
    define_row_degrees(kernel, request);
    narrow_graph(kernel);
    return LDPC_OK;
}
