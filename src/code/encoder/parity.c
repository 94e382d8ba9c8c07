/* Finds the parity columns without eliminating the whole matrix in column order.
 *
 * A column is free if and only if some codeword has its first one there. It carries parity if and
 * only if some sum of rows has its last one there. Triangulating from the left gives a good first
 * guess: the given columns are free, and the others carry parity. There are few exceptions:
 *
 * A given column carries parity if a check on given columns alone ends there. Any other column is
 * free if a codeword that is 0 in all given columns begins there. */
#include "code/encoder/parity.h"

#include "code/encoder/schur.h"
#include "util/error.h"

#include <stdlib.h>

/* Marks the given columns that are parity, unless `is_parity` is NULL, and finds the rank of H. */
static ldpc_status find_given_parity(const ldpc_triangulation *t, bool *is_parity, uint32_t *rank,
                                     ldpc_error *error)
{
    uint32_t *from_right = calloc(t->given_count + 1, sizeof(uint32_t));
    if (!from_right)
        return LDPC_FAIL_MEMORY(error);
    for (uint32_t i = 0; i < t->given_count; i++)
        from_right[i] = t->given[t->given_count - 1 - i];

    ldpc_dense s, checks = {0};
    ldpc_status status = ldpc_schur_complement(&s, t, error);
    if (status == LDPC_OK)
        status = ldpc_dense_transpose(&s, error);
    if (status == LDPC_OK)
        status = ldpc_dense_eliminate(&s, LDPC_REDUCED_ECHELON, error);
    if (status == LDPC_OK)
        status = ldpc_schur_checks(&checks, t, &s, from_right, t->given_count, error);
    if (status == LDPC_OK)
        status = ldpc_dense_eliminate(&checks, LDPC_ECHELON, error);
    for (uint32_t i = 0; is_parity && i < checks.rank; i++)
        is_parity[from_right[checks.pivots[i]]] = true;
    *rank = t->pivot_count + s.rank + checks.rank;
    ldpc_dense_free(&checks);
    ldpc_dense_free(&s);
    free(from_right);
    return status;
}

/* Unmarks the columns where a codeword that is 0 in all given columns begins. */
static ldpc_status drop_dependent_columns(const ldpc_triangulation *t, bool *is_parity,
                                          ldpc_error *error)
{
    uint32_t count = 0, *marked = calloc(t->h->columns + 1, sizeof(uint32_t));
    if (!marked)
        return LDPC_FAIL_MEMORY(error);
    for (uint32_t column = 0; column < t->h->columns; column++)
        if (is_parity[column])
            marked[count++] = column;

    ldpc_dense s, codewords = {0};
    ldpc_status status = ldpc_schur_complement(&s, t, error);
    if (status == LDPC_OK)
        status = ldpc_dense_eliminate(&s, LDPC_REDUCED_ECHELON, error);
    if (status == LDPC_OK)
        status = ldpc_schur_codewords(&codewords, t, &s, marked, count, error);
    if (status == LDPC_OK)
        status = ldpc_dense_eliminate(&codewords, LDPC_ECHELON, error);
    for (uint32_t i = 0; i < codewords.rank; i++)
        is_parity[marked[codewords.pivots[i]]] = false;
    ldpc_dense_free(&codewords);
    ldpc_dense_free(&s);
    free(marked);
    return status;
}

static uint32_t core_size(const ldpc_triangulation *t)
{
    return t->deferred_count < t->leftover_count ? t->deferred_count : t->leftover_count;
}

ldpc_status ldpc_core_check_size(uint32_t core, ldpc_error *error)
{
    return ldpc_dense_check_size(2 * core, core, error);
}

ldpc_status ldpc_core_estimate(const ldpc_matrix *h, uint32_t *core, ldpc_error *error)
{
    ldpc_triangulation t;
    LDPC_TRY(ldpc_triangulate_from_left(&t, h, error));
    *core = core_size(&t);
    ldpc_triangulation_free(&t);
    return LDPC_OK;
}

static ldpc_status mark_parity(const ldpc_triangulation *t, bool *is_parity, ldpc_error *error)
{
    LDPC_TRY(ldpc_core_check_size(core_size(t), error)); /* fail before the expensive work */
    for (uint32_t i = 0; i < t->pivot_count; i++)
        is_parity[t->pivots[i].column] = true;
    for (uint32_t i = 0; i < t->deferred_count; i++)
        is_parity[t->deferred[i]] = true;
    uint32_t rank, marked = 0;
    LDPC_TRY(find_given_parity(t, is_parity, &rank, error));
    for (uint32_t column = 0; column < t->h->columns; column++)
        marked += is_parity[column];
    return marked > rank ? drop_dependent_columns(t, is_parity, error) : LDPC_OK;
}

ldpc_status ldpc_find_parity_columns(bool **is_parity, const ldpc_matrix *h, ldpc_error *error)
{
    *is_parity = calloc(h->columns + 1, sizeof(bool));
    if (!*is_parity)
        return LDPC_FAIL_MEMORY(error);
    ldpc_triangulation t;
    LDPC_TRY(ldpc_triangulate_from_left(&t, h, error));
    const ldpc_status status = mark_parity(&t, *is_parity, error);
    ldpc_triangulation_free(&t);
    return status;
}

ldpc_status ldpc_matrix_rank(const ldpc_matrix *h, uint32_t *rank, ldpc_error *error)
{
    ldpc_matrix wide = *h; /* a shallow copy */
    if (wide.rows > wide.columns)
        ldpc_matrix_transpose(&wide);
    ldpc_triangulation t;
    LDPC_TRY(ldpc_triangulate_from_left(&t, &wide, error));
    const ldpc_status status = find_given_parity(&t, NULL, rank, error);
    ldpc_triangulation_free(&t);
    return status;
}
