#include "support/textbook_decoder.h"

#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const ldpc_plan *plan;
    const ldpc_matrix *h;
    textbook_bit *bits;
    uint32_t *column_edges;    /* like h->column_rows, but edges numbered along the rows */
    double *to_check, *to_bit; /* by edge */
} textbook_graph;

static double clipped(double llr, double clip)
{
    return fmax(-clip, fmin(llr, clip));
}

static void number_edges(textbook_graph *graph)
{
    const ldpc_matrix *h = graph->h;
    for (uint32_t column = 0; column < h->columns; column++)
        for (uint32_t i = h->column_start[column]; i < h->column_start[column + 1]; i++) {
            uint32_t edge = h->row_start[h->column_rows[i]];
            while (h->row_columns[edge] != column)
                edge++;
            graph->column_edges[i] = edge;
        }
}

/* The channel's value and every message to a column, but for the one on the given edge. */
static double belief_without(const textbook_graph *graph, uint32_t column, uint32_t edge)
{
    double sum = clipped(graph->bits[column].channel, graph->plan->clip);
    for (uint32_t i = graph->h->column_start[column]; i < graph->h->column_start[column + 1]; i++)
        if (graph->column_edges[i] != edge)
            sum += graph->to_bit[graph->column_edges[i]];
    return sum;
}

static void send_to_check(textbook_graph *graph, uint32_t row)
{
    const ldpc_matrix *h = graph->h;
    for (uint32_t edge = h->row_start[row]; edge < h->row_start[row + 1]; edge++)
        graph->to_check[edge] =
            clipped(belief_without(graph, h->row_columns[edge], edge), graph->plan->clip);
}

static double sum_product(const double *in, uint32_t degree, uint32_t left_out)
{
    double product = 1;
    for (uint32_t j = 0; j < degree; j++)
        if (j != left_out)
            product *= tanh(in[j] / 2);
    return 2 * atanh(product);
}

static double min_sum(const double *in, uint32_t degree, uint32_t left_out)
{
    double sign = 1;
    double least = INFINITY;
    for (uint32_t j = 0; j < degree; j++)
        if (j != left_out) {
            sign *= in[j] < 0 ? -1 : 1;
            least = fmin(least, fabs(in[j]));
        }
    return sign * least;
}

static double check_rule(const ldpc_plan *plan, const double *in, uint32_t degree, uint32_t i)
{
    const char *rule = ldpc_rules[plan->rule].name;
    if (degree == 1) /* certainty, which the clip bounds */
        return strcmp(rule, "nms") == 0 ? plan->alpha * plan->clip : plan->clip;
    if (strcmp(rule, "spa") == 0)
        return sum_product(in, degree, i);
    const double least = min_sum(in, degree, i);
    if (strcmp(rule, "nms") == 0)
        return plan->alpha * least;
    if (strcmp(rule, "oms") == 0)
        return copysign(fmax(fabs(least) - plan->beta, 0), least);
    REQUIRE(strcmp(rule, "ms") == 0);
    return least;
}

static void send_to_bits(textbook_graph *graph, uint32_t row)
{
    const uint32_t first = graph->h->row_start[row];
    const uint32_t degree = ldpc_row_degree(graph->h, row);
    for (uint32_t i = 0; i < degree; i++)
        graph->to_bit[first + i] = check_rule(graph->plan, graph->to_check + first, degree, i);
}

static void iterate(textbook_graph *graph)
{
    const bool flooding = graph->plan->schedule == LDPC_FLOODING;
    for (uint32_t row = 0; row < graph->h->rows; row++) {
        send_to_check(graph, row);
        if (!flooding)
            send_to_bits(graph, row);
    }
    for (uint32_t row = 0; flooding && row < graph->h->rows; row++)
        send_to_bits(graph, row);
}

static void decide(textbook_graph *graph)
{
    for (uint32_t column = 0; column < graph->h->columns; column++) {
        textbook_bit *bit = &graph->bits[column];
        bit->posterior = belief_without(graph, column, UINT32_MAX);
        bit->decision = bit->posterior == 0 ? bit->tie : bit->posterior < 0;
    }
}

bool textbook_checks_hold(const ldpc_matrix *h, const textbook_bit *bits)
{
    for (uint32_t row = 0; row < h->rows; row++) {
        uint32_t ones = 0;
        for (uint32_t edge = h->row_start[row]; edge < h->row_start[row + 1]; edge++)
            ones += bits[h->row_columns[edge]].decision;
        if (ones % 2)
            return false;
    }
    return true;
}

uint32_t textbook_decode(const ldpc_plan *plan, textbook_bit *bits)
{
    const ldpc_matrix *h = &plan->code->h;
    textbook_graph graph = {plan,
                            h,
                            bits,
                            calloc(h->edges, sizeof(uint32_t)),
                            calloc(h->edges, sizeof(double)),
                            calloc(h->edges, sizeof(double))};
    REQUIRE(graph.column_edges && graph.to_check && graph.to_bit);
    number_edges(&graph);
    decide(&graph);
    uint32_t iterations = 0;
    while (iterations < plan->iterations) {
        iterate(&graph);
        decide(&graph);
        iterations++;
        if (plan->stop_on_syndrome && textbook_checks_hold(h, bits))
            break;
    }
    free(graph.column_edges);
    free(graph.to_check);
    free(graph.to_bit);
    return iterations;
}
