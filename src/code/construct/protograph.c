/* From a recipe to the protograph that is to be lifted. */
#include "code/construct/methods.h"

#include "base/error.h"
#include "base/file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 256, MAX_PARALLEL_EDGES = 255, MAX_FILE_BYTES = 1 << 20 };

#define BLANKS " \t\r,[]"

typedef struct {
    uint32_t rows, columns;
    uint8_t edges[MAX_SIDE][MAX_SIDE];
} protograph;

/* Reads entries up to the end of a row, and adds the row unless it has none. */
static ldpc_status read_row(protograph *p, const char **text, ldpc_error *error)
{
    uint32_t column = 0;
    for (*text += strspn(*text, BLANKS); !strchr("\n;#", **text); *text += strspn(*text, BLANKS)) {
        char *end;
        const unsigned long count = strtoul(*text, &end, 10);
        if (!isdigit((unsigned char)**text) || !strchr(BLANKS "\n;#", *end) ||
            count > MAX_PARALLEL_EDGES)
            return LDPC_FAIL(error, LDPC_BAD_INPUT,
                             "entry %u is no number of edges from 0 to %d (a protograph holds no "
                             "shifts)",
                             column + 1, MAX_PARALLEL_EDGES);
        if (p->rows == MAX_SIDE || column == MAX_SIDE)
            return LDPC_FAIL(error, LDPC_BAD_INPUT, "a protograph has at most %d rows and columns",
                             MAX_SIDE);
        p->edges[p->rows][column++] = (uint8_t)count;
        *text = end;
    }
    if (column == 0)
        return LDPC_OK;
    if (p->rows > 0 && column != p->columns)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "row %u has %u entries, but the first has %u",
                         p->rows + 1, column, p->columns);
    p->columns = column;
    p->rows++;
    return LDPC_OK;
}

static ldpc_status parse(protograph *p, const char *name, const char *text, ldpc_error *error)
{
    for (uint32_t line = 1; *text;) {
        ldpc_error cause;
        if (read_row(p, &text, &cause) != LDPC_OK)
            return LDPC_FAIL(error, LDPC_BAD_INPUT, "%s:%u: %s", name, line, cause.message);
        if (*text == '#')
            text += strcspn(text, "\n");
        line += *text == '\n';
        text += *text != '\0';
    }
    return LDPC_OK;
}

static ldpc_status read_protograph(protograph *p, const char *source, ldpc_error *error)
{
    if (source[strspn(source, BLANKS "\n;-0123456789")] == '\0')
        return parse(p, "--protograph", source, error);
    char *text;
    size_t size;
    LDPC_TRY(ldpc_file_read(source, MAX_FILE_BYTES, &text, &size, error));
    ldpc_status status;
    if (strlen(text) == size)
        status = parse(p, source, text, error);
    else
        status = LDPC_FAIL(error, LDPC_BAD_INPUT, "%s is not text", source);
    free(text);
    return status;
}

static ldpc_status choose_protograph(protograph *p, const ldpc_recipe *r, ldpc_error *error)
{
    if (r->m || r->rate != 0 || r->column_degrees || r->lambda || r->row_degrees || r->rho)
        return LDPC_FAIL(error, LDPC_BAD_INPUT,
                         "lift takes no --m, --rate or distribution: the protograph sets them");
    if (r->protograph ? r->column_weight || r->row_weight : !r->column_weight || !r->row_weight)
        return LDPC_FAIL(error, LDPC_BAD_INPUT,
                         "lift needs either --protograph, or --column-weight and --row-weight");
    if (r->protograph)
        return read_protograph(p, r->protograph, error);
    if (r->column_weight > MAX_SIDE || r->row_weight > MAX_SIDE)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "lift takes weights up to %d", MAX_SIDE);
    p->rows = r->column_weight;
    p->columns = r->row_weight;
    memset(p->edges, 1, sizeof p->edges);
    return LDPC_OK;
}

static ldpc_status choose_size(uint32_t *size, const protograph *p, const ldpc_recipe *r,
                               ldpc_error *error)
{
    if (p->rows == 0 || p->rows >= p->columns)
        return LDPC_FAIL(error, LDPC_BAD_INPUT,
                         "the protograph has %u rows and %u columns; a code needs at least one "
                         "row, and fewer rows than columns",
                         p->rows, p->columns);
    if (r->lift == 0 && r->n == 0)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "give the circulant size with --lift, or --n");
    *size = r->lift ? r->lift : r->n / p->columns;
    if (r->n && r->n != (uint64_t)*size * p->columns)
        return LDPC_FAIL(error, LDPC_BAD_INPUT,
                         "--n must be the circulant size times the protograph's %u columns",
                         p->columns);
    return LDPC_OK;
}

/* `degrees` is by node, and zeroed. */
static ldpc_status count_degrees(uint32_t *degrees, const protograph *p, uint32_t size,
                                 ldpc_error *error)
{
    for (uint32_t row = 0; row < p->rows; row++)
        for (uint32_t column = 0; column < p->columns; column++) {
            const uint32_t edges = p->edges[row][column];
            if (edges > size)
                return LDPC_FAIL(error, LDPC_BAD_INPUT,
                                 "%u parallel edges do not fit in a circulant of size %u", edges,
                                 size);
            degrees[column] += edges;
            degrees[p->columns + row] += edges;
        }
    for (uint32_t node = 0; node < p->columns + p->rows; node++)
        if (degrees[node] == 0)
            return LDPC_FAIL(error, LDPC_BAD_INPUT, "%s %u of the protograph has no edge",
                             node < p->columns ? "column" : "row",
                             1 + (node < p->columns ? node : node - p->columns));
    return LDPC_OK;
}

static ldpc_status build(ldpc_graph *g, protograph *p, const ldpc_recipe *r, ldpc_error *error)
{
    uint32_t size, degrees[2 * MAX_SIDE] = {0}, joined[MAX_SIDE] = {0};
    LDPC_TRY(choose_protograph(p, r, error));
    LDPC_TRY(choose_size(&size, p, r, error));
    LDPC_TRY(count_degrees(degrees, p, size, error));
    LDPC_TRY(ldpc_graph_init(g, p->columns, p->rows, size, degrees, r->seed, error));
    for (uint32_t row = 0, row_socket = g->edges; row < p->rows; row++)
        for (uint32_t column = 0; column < p->columns; column++)
            for (uint32_t i = 0; i < p->edges[row][column]; i++)
                ldpc_graph_join(g, g->first_socket[column] + joined[column]++, row_socket++,
                                ldpc_graph_random(g, size));
    return LDPC_OK;
}

ldpc_status ldpc_graph_from_protograph(ldpc_graph *graph, const ldpc_recipe *recipe,
                                       ldpc_error *error)
{
    *graph = (ldpc_graph){0};
    protograph *p = calloc(1, sizeof *p);
    if (!p)
        return LDPC_FAIL_MEMORY(error);
    const ldpc_status status = build(graph, p, recipe, error);
    free(p);
    return status;
}
