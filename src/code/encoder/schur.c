/* Substitution runs over the sparse matrix for 512 vectors at a time, one in each bit of a
 * slice. */
#include "code/encoder/schur.h"

#include "util/error.h"

#include <stdlib.h>
#include <string.h>

static void add_row(const ldpc_matrix *h, uint32_t row, const ldpc_slice *factor,
                    ldpc_slice *by_column)
{
    const ldpc_slice term = *factor; /* which may be in the row */
    for (uint32_t e = h->row_start[row]; e < h->row_start[row + 1]; e++)
        ldpc_slice_add(&by_column[h->row_columns[e]], &term);
}

/* Computes the pivot columns, which must be 0 on entry, from the other columns. */
static void solve_pivots(const ldpc_triangulation *t, ldpc_slice *by_column)
{
    const ldpc_matrix *h = t->h;
    for (uint32_t i = 0; i < t->pivot_count; i++) {
        const ldpc_entry pivot = t->pivots[i];
        ldpc_slice sum = {0};
        for (uint32_t e = h->row_start[pivot.row]; e < h->row_start[pivot.row + 1]; e++)
            ldpc_slice_add(&sum, &by_column[h->row_columns[e]]);
        by_column[pivot.column] = sum;
    }
}

/* The transposed operation: adds pivot rows to checks until they hold no pivot column. */
static void cancel_pivots(const ldpc_triangulation *t, ldpc_slice *by_column)
{
    for (uint32_t i = t->pivot_count; i-- > 0;)
        add_row(t->h, t->pivots[i].row, &by_column[t->pivots[i].column], by_column);
}

/* Computing S takes many passes, so they run on a list of XORs that leaves out the given columns,
 * and has no branches to mispredict. Value 0 is zero, the deferred columns follow it, and then come
 * the sums of rows that have two or more terms. */
typedef struct {
    uint32_t target, left, right;
} value_xor;

typedef struct {
    uint32_t values, count;
    value_xor *xors;
    uint32_t *of_column, *of_leftover; /* the value of each */
} xor_list;

enum { XORS_AHEAD = 24 }; /* the distance of prefetching */

/* Returns the value that holds the sum of a row. */
static uint32_t list_sum(xor_list *list, const ldpc_matrix *h, uint32_t row)
{
    uint32_t sum = 0;
    for (uint32_t e = h->row_start[row]; e < h->row_start[row + 1]; e++) {
        const uint32_t term = list->of_column[h->row_columns[e]];
        if (sum == 0) {
            sum = term;
        } else if (term != 0) {
            list->xors[list->count++] = (value_xor){list->values, sum, term};
            sum = list->values;
        }
    }
    if (sum == list->values) /* the row needed a new value */
        list->values++;
    return sum;
}

static void list_xors(xor_list *list, const ldpc_triangulation *t)
{
    list->values = 1;
    for (uint32_t i = 0; i < t->deferred_count; i++)
        list->of_column[t->deferred[i]] = list->values++;
    for (uint32_t i = 0; i < t->pivot_count; i++)
        list->of_column[t->pivots[i].column] = list_sum(list, t->h, t->pivots[i].row);
    for (uint32_t i = 0; i < t->leftover_count; i++)
        list->of_leftover[i] = list_sum(list, t->h, t->leftover[i]);
}

static void run_xors(const xor_list *list, ldpc_slice *values)
{
    for (const value_xor *x = list->xors, *end = x + list->count; x < end; x++) {
        __builtin_prefetch(&values[x[XORS_AHEAD].left]);
        __builtin_prefetch(&values[x[XORS_AHEAD].right]);
        ldpc_slice sum = values[x->left];
        ldpc_slice_add(&sum, &values[x->right]);
        values[x->target] = sum;
    }
}

/* Returns false if memory ran out. */
static bool fill_strips(ldpc_dense *s, const ldpc_triangulation *t, const xor_list *list)
{
    ldpc_slice *values = ldpc_slices_allocate(list->values);
    if (!values)
        return false;
    for (uint32_t first = 0; first < s->columns; first += LDPC_SLICE_BITS) {
        ldpc_slice *deferred = values + 1;
        memset(deferred, 0, t->deferred_count * sizeof *values);
        for (uint32_t i = first; i < s->columns && i < first + LDPC_SLICE_BITS; i++)
            ldpc_slice_flip(&deferred[i], i);
        run_xors(list, values);
        for (uint32_t i = 0; i < t->leftover_count; i++)
            *ldpc_dense_slice(s, i, first) = values[list->of_leftover[i]];
    }
    free(values);
    return true;
}

ldpc_status ldpc_schur_complement(ldpc_dense *s, const ldpc_triangulation *t, ldpc_error *error)
{
    LDPC_TRY(ldpc_dense_init(s, t->leftover_count, t->deferred_count, error));
    if (s->rows == 0 || s->columns == 0)
        return LDPC_OK;
    xor_list list = {.xors = calloc((size_t)t->h->edges + XORS_AHEAD, sizeof(value_xor)),
                     .of_column = calloc(t->h->columns, sizeof(uint32_t)),
                     .of_leftover = calloc(t->leftover_count, sizeof(uint32_t))};
    bool allocated = list.xors && list.of_column && list.of_leftover;
    if (allocated) {
        list_xors(&list, t);
        allocated = fill_strips(s, t, &list);
    }
    free(list.xors);
    free(list.of_column);
    free(list.of_leftover);
    return allocated ? LDPC_OK : LDPC_FAIL_MEMORY(error);
}

/* A reduced echelon matrix has one null vector for each column without a pivot. The vector has ones
 * in that column and in the pivots of the rows that contain it. This sets one slice of the null
 * vectors, starting at number `first`. */
static void set_null_vectors(const ldpc_dense *reduced, uint32_t first, ldpc_slice *vectors)
{
    uint32_t columns[LDPC_SLICE_BITS], count = 0;
    for (uint32_t column = 0, pivots = 0; column < reduced->columns && count < LDPC_SLICE_BITS;
         column++)
        if (pivots < reduced->rank && reduced->pivots[pivots] == column)
            pivots++;
        else if (column - pivots >= first)
            columns[count++] = column;
    for (uint32_t bit = 0; bit < count; bit++)
        ldpc_slice_flip(&vectors[columns[bit]], bit);
    for (uint32_t row = 0; row < reduced->rank; row++)
        for (uint32_t bit = 0; bit < count; bit++)
            if (ldpc_dense_bit(reduced, row, columns[bit]))
                ldpc_slice_flip(&vectors[reduced->pivots[row]], bit);
}

/* Turns null vectors of S, or of its transpose, into vectors over the columns of H. */
typedef void extension(const ldpc_triangulation *t, const ldpc_slice *vectors,
                       ldpc_slice *by_column);

static void extend_to_codewords(const ldpc_triangulation *t, const ldpc_slice *vectors,
                                ldpc_slice *by_column)
{
    for (uint32_t i = 0; i < t->deferred_count; i++)
        by_column[t->deferred[i]] = vectors[i];
    solve_pivots(t, by_column);
}

static void extend_to_checks(const ldpc_triangulation *t, const ldpc_slice *vectors,
                             ldpc_slice *by_column)
{
    for (uint32_t i = 0; i < t->leftover_count; i++)
        add_row(t->h, t->leftover[i], &vectors[i], by_column);
    cancel_pivots(t, by_column);
}

static ldpc_status extend_null_space(ldpc_dense *result, const ldpc_triangulation *t,
                                     const ldpc_dense *reduced, extension *extend,
                                     const uint32_t *columns, uint32_t count, ldpc_error *error)
{
    LDPC_TRY(ldpc_dense_init(result, count, reduced->columns - reduced->rank, error));
    for (uint32_t first = 0; count > 0 && first < result->columns; first += LDPC_SLICE_BITS) {
        ldpc_slice *by_column = ldpc_slices_allocate((size_t)t->h->columns + reduced->columns);
        if (!by_column)
            return LDPC_FAIL_MEMORY(error);
        ldpc_slice *vectors = by_column + t->h->columns;
        set_null_vectors(reduced, first, vectors);
        extend(t, vectors, by_column);
        for (uint32_t i = 0; i < count; i++)
            *ldpc_dense_slice(result, i, first) = by_column[columns[i]];
        free(by_column);
    }
    return ldpc_dense_transpose(result, error);
}

ldpc_status ldpc_schur_codewords(ldpc_dense *codewords, const ldpc_triangulation *t,
                                 const ldpc_dense *reduced, const uint32_t *columns, uint32_t count,
                                 ldpc_error *error)
{
    return extend_null_space(codewords, t, reduced, extend_to_codewords, columns, count, error);
}

ldpc_status ldpc_schur_checks(ldpc_dense *checks, const ldpc_triangulation *t,
                              const ldpc_dense *reduced, const uint32_t *columns, uint32_t count,
                              ldpc_error *error)
{
    return extend_null_space(checks, t, reduced, extend_to_checks, columns, count, error);
}
