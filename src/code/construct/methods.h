/* The ways to join a graph's sockets, and to rid it of short cycles afterwards. */
#ifndef LDPC_CODE_CONSTRUCT_METHODS_H
#define LDPC_CODE_CONSTRUCT_METHODS_H

#include "code/construct/graph.h"
#include "ldpcsim/construct.h"

/* Each of these may leave repeated edges. Free the graph whether or not they succeed. */

/* Makes a graph with the recipe's degrees and no edges. The heaviest columns come first. */
ldpc_status ldpc_graph_from_degrees(ldpc_graph *graph, const ldpc_recipe *recipe,
                                    ldpc_error *error);

/* Makes the recipe's protograph, with random shifts. */
ldpc_status ldpc_graph_from_protograph(ldpc_graph *graph, const ldpc_recipe *recipe,
                                       ldpc_error *error);

void ldpc_join_at_random(ldpc_graph *graph);

/* Progressive edge growth. The time grows with the square of the edges, hence the limit. */
enum { LDPC_MAX_PEG_EDGES = 400000 };
ldpc_status ldpc_join_progressively(ldpc_graph *graph, ldpc_error *error);

/* Both raise the girth from `girth` - 2 to `girth`, and keep every degree. One moves edges, and the
 * other changes only shifts. Once graph->work passes `deadline` they give up, with *reached false
 * and the girth no worse. */
typedef ldpc_status ldpc_girth_search(ldpc_graph *graph, uint32_t girth, uint64_t deadline,
                                      bool *reached, ldpc_error *error);
ldpc_girth_search ldpc_swap_edges, ldpc_choose_shifts;

#endif
