/* Builds an encoder: picks the triangulation that will encode fastest, inverts the remaining dense
 * system, and writes the program. */
#include "code/encoder.h"

#include "code/encoder/program.h"
#include "code/encoder/schur.h"
#include "util/error.h"

#include <stdlib.h>

/* On a GPU each level ends in a barrier, which costs about as much as XORS_PER_LEVEL XORs. */
enum { XORS_PER_LEVEL = 256, CORE_BITS_PER_XOR = 8 };
/* A batch that is a smaller part of the core than this adds levels, and hardly shrinks the core. */
enum { CORE_PER_LEAST_BATCH = 512 };

/* Estimates, in XORs, the part of the encoding cost that depends on the choice of deferred columns:
 * the dense core, and two passes along the longest chain of pivots that depends on it. */
static ldpc_status estimate_cost(const ldpc_triangulation *t, uint64_t *cost, ldpc_error *error)
{
    const ldpc_matrix *h = t->h;
    uint32_t deepest = 0, *depth = calloc(h->columns + 1, sizeof(uint32_t));
    if (!depth)
        return LDPC_FAIL_MEMORY(error);
    for (uint32_t i = 0; i < t->deferred_count; i++)
        depth[t->deferred[i]] = 1;
    for (uint32_t i = 0; i < t->pivot_count; i++) {
        const ldpc_entry pivot = t->pivots[i];
        uint32_t above = 0;
        for (uint32_t e = h->row_start[pivot.row]; e < h->row_start[pivot.row + 1]; e++)
            if (depth[h->row_columns[e]] > above)
                above = depth[h->row_columns[e]];
        depth[pivot.column] = above ? above + 1 : 0;
        if (above > deepest)
            deepest = above;
    }
    free(depth);
    *cost = (uint64_t)t->deferred_count * t->deferred_count / CORE_BITS_PER_XOR +
            (uint64_t)deepest * 2 * XORS_PER_LEVEL;
    return LDPC_OK;
}

/* Tries several batch sizes, and keeps the cheapest result. The caller always frees `best`. */
static ldpc_status choose_triangulation(ldpc_triangulation *best, const ldpc_matrix *h,
                                        const bool *is_parity, ldpc_error *error)
{
    static const uint32_t batches[] = {LDPC_DEFER_HEAVIEST, 256, 64, 16, 4, 1};
    uint64_t best_cost = UINT64_MAX;
    for (size_t i = 0; i < sizeof batches / sizeof *batches && best_cost > 0; i++) {
        if (i > 1 && batches[i] < best->deferred_count / CORE_PER_LEAST_BATCH)
            break;
        ldpc_triangulation trial;
        uint64_t cost = UINT64_MAX;
        LDPC_TRY(ldpc_triangulate(&trial, h, is_parity, batches[i], error));
        const ldpc_status status = estimate_cost(&trial, &cost, error);
        if (cost < best_cost) {
            const ldpc_triangulation beaten = *best;
            *best = trial;
            trial = beaten;
            best_cost = cost;
        }
        ldpc_triangulation_free(&trial);
        LDPC_TRY(status);
    }
    return LDPC_OK;
}

/* The Schur complement S has independent columns, but may have redundant rows. Reducing [S' | I],
 * where ' is the transpose, selects a square submatrix R of S and turns I into the inverse of R'.
 * Only the rows of R stay in t->leftover, and the last rows of `work` receive the inverse of R. */
static ldpc_status invert(ldpc_dense *work, ldpc_triangulation *t, ldpc_error *error)
{
    const uint32_t size = t->deferred_count, identity = t->leftover_count;
    LDPC_TRY(ldpc_dense_check_size(identity + size, size, error)); /* before the expensive work */
    LDPC_TRY(ldpc_schur_complement(work, t, error));
    LDPC_TRY(ldpc_dense_transpose_part(work, 0, size, error));
    for (uint32_t i = 0; i < size; i++)
        ldpc_dense_flip(work, i, identity + i);
    LDPC_TRY(ldpc_dense_eliminate(work, LDPC_REDUCED_ECHELON, error));
    for (uint32_t i = 0; i < work->rank; i++)
        t->leftover[i] = t->leftover[work->pivots[i]];
    t->leftover_count = work->rank;
    return ldpc_dense_transpose_part(work, identity - identity % 64, 0, error);
}

static ldpc_status set_core(ldpc_encoder *e, const ldpc_triangulation *t, const ldpc_dense *work,
                            ldpc_error *error)
{
    const uint32_t size = t->deferred_count;
    e->core_outputs = e->core_inputs = size;
    e->core_stride = (size + 31) / 32;
    e->core_target = calloc(size + 1, sizeof(uint32_t));
    e->core_bits = calloc((size_t)size * e->core_stride + 1, sizeof(uint32_t));
    if (!e->core_target || !e->core_bits)
        return LDPC_FAIL_MEMORY(error);
    for (uint32_t i = 0; i < size; i++) {
        e->core_target[i] = t->deferred[i];
        for (uint32_t j = 0; j < e->core_stride; j++)
            e->core_bits[(size_t)i * e->core_stride + j] =
                (uint32_t)(*ldpc_dense_word(work, work->rows - size + i, 32 * j) >> (j % 2 * 32));
    }
    return LDPC_OK;
}

ldpc_status ldpc_encoder_build(ldpc_encoder *encoder, const ldpc_matrix *h, const bool *is_parity,
                               ldpc_error *error)
{
    *encoder = (ldpc_encoder){.columns = h->columns};
    ldpc_triangulation t = {0};
    ldpc_dense work = {0};
    ldpc_status status = choose_triangulation(&t, h, is_parity, error);
    if (status == LDPC_OK)
        status = invert(&work, &t, error);
    if (status == LDPC_OK)
        status = set_core(encoder, &t, &work, error);
    ldpc_dense_free(&work);
    if (status == LDPC_OK)
        status = ldpc_write_program(encoder, &t, error);
    ldpc_triangulation_free(&t);
    if (status != LDPC_OK)
        ldpc_encoder_free(encoder);
    return status;
}

void ldpc_encoder_free(ldpc_encoder *encoder)
{
    free(encoder->level_start);
    free(encoder->step_target);
    free(encoder->step_start);
    free(encoder->step_sources);
    free(encoder->core_target);
    free(encoder->core_bits);
    *encoder = (ldpc_encoder){0};
}
