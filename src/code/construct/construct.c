/* Every method makes a first graph, and then raises its girth two at a time. */
#include "code/construct/construct.h"

#include "base/error.h"
#include "code/construct/methods.h"
#include "code/formats/formats.h"

enum { MIN_GIRTH = 4, MAX_GIRTH = 32 }; /* a girth of 4 only rules out repeated edges */

/* In the units of ldpc_graph's work, for each girth tried. A clock would not be repeatable. */
enum { WORK_FOR_GIRTH_ASKED = 1500000000, WORK_FOR_GIRTH_UNASKED = 100000000 };

static ldpc_status first_graph(ldpc_graph *graph, const ldpc_recipe *recipe, ldpc_error *error)
{
    switch (recipe->method) {
    case LDPC_CONSTRUCT_RANDOM:
        LDPC_TRY(ldpc_graph_from_degrees(graph, recipe, error));
        ldpc_join_at_random(graph);
        return LDPC_OK;
    case LDPC_CONSTRUCT_PEG:
        LDPC_TRY(ldpc_graph_from_degrees(graph, recipe, error));
        return ldpc_join_progressively(graph, error);
    case LDPC_CONSTRUCT_LIFT:
        return ldpc_graph_from_protograph(graph, recipe, error);
    }
    return LDPC_FAIL(error, LDPC_BAD_INPUT, "there is no method %d", (int)recipe->method);
}

static ldpc_status raise_girth(ldpc_graph *graph, uint32_t *girth, const ldpc_recipe *recipe,
                               ldpc_error *error)
{
    const bool lifting = recipe->method == LDPC_CONSTRUCT_LIFT;
    ldpc_girth_search *search = lifting ? ldpc_choose_shifts : ldpc_swap_edges;
    const uint32_t needed = recipe->girth ? recipe->girth : MIN_GIRTH;
    const uint32_t wanted =
        recipe->girth || recipe->method == LDPC_CONSTRUCT_RANDOM ? needed : MAX_GIRTH;
    bool reached = true;
    for (*girth = MIN_GIRTH - 2; reached && *girth < wanted; *girth += reached ? 2 : 0) {
        const uint64_t work = *girth < needed ? WORK_FOR_GIRTH_ASKED : WORK_FOR_GIRTH_UNASKED;
        LDPC_TRY(search(graph, *girth + 2, graph->work + work, &reached, error));
    }
    if (*girth < MIN_GIRTH)
        return LDPC_FAIL(error, LDPC_BAD_INPUT,
                         "found no matrix with these weights: every attempt repeats an edge");
    if (*girth < needed)
        return LDPC_FAIL(error, LDPC_BAD_INPUT,
                         "reached girth %u, but not %u; try a larger %s, lower weights or another "
                         "--seed",
                         *girth, needed, lifting ? "--lift" : "--n");
    return LDPC_OK;
}

ldpc_status ldpc_matrix_construct(ldpc_matrix *h, uint32_t *girth, const ldpc_recipe *recipe,
                                  ldpc_error *error)
{
    *h = (ldpc_matrix){0};
    if (recipe->girth % 2 != 0 || recipe->girth == 2 || recipe->girth > MAX_GIRTH)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "--girth must be an even number from %d to %d",
                         MIN_GIRTH, MAX_GIRTH);
    ldpc_graph graph = {0};
    ldpc_status status = first_graph(&graph, recipe, error);
    if (status == LDPC_OK)
        status = raise_girth(&graph, girth, recipe, error);
    if (status == LDPC_OK)
        status = ldpc_graph_to_matrix(&graph, h, error);
    ldpc_graph_free(&graph);
    return status;
}

ldpc_status ldpc_construct(ldpc_construction *made, const ldpc_recipe *recipe, const char *path,
                           ldpc_error *error)
{
    ldpc_matrix h;
    uint32_t girth;
    LDPC_TRY(ldpc_matrix_construct(&h, &girth, recipe, error));
    *made = (ldpc_construction){h.columns, h.rows, h.edges, girth};
    const ldpc_status status = ldpc_matrix_write(&h, NULL, path, error);
    ldpc_matrix_free(&h);
    return status;
}
