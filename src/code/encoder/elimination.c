/* Gaussian elimination by blocks. It takes a panel of 256 columns at a time, finds the panel's
 * pivot rows, and adds them to the other rows one strip at a time. */
#include "code/encoder/additions.h"

#include "util/error.h"

#include <stdlib.h>
#include <string.h>

enum { PANEL = LDPC_SOURCE_BITS, PANEL_WORDS = PANEL / 64 };

typedef struct {
    ldpc_dense *matrix;
    ldpc_additions pending;
    uint32_t sources; /* the number of ones in pending.mask */
} eliminator;

static void begin_additions(eliminator *e, uint32_t first_source)
{
    memset(e->pending.mask, 0, sizeof e->pending.mask);
    e->pending.first_source = first_source;
    e->pending.count = e->sources = 0;
}

static void mark_source(eliminator *e, uint32_t bit)
{
    e->pending.mask[bit % PANEL / 8] |= (uint8_t)(1 << bit % 8);
    e->sources++;
}

static void list_addition(eliminator *e, uint32_t target, const uint64_t words[PANEL_WORDS])
{
    ldpc_additions *a = &e->pending;
    const uint32_t lane = a->count % 8;
    uint8_t any = 0, (*bytes)[8] = a->selections[a->count / 8];
#pragma GCC unroll 32
    for (uint32_t i = 0; i < LDPC_SOURCE_BYTES; i++)
        any |= bytes[i][lane] = (uint8_t)(words[i / 8] >> (i % 8 * 8)) & a->mask[i];
    a->targets[a->count] = target;
    a->count += any > 0;
}

static bool is_zero(const uint64_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (words[i])
            return false;
    return true;
}

static bool has_nonzero_source(const eliminator *e, const ldpc_slice *strip)
{
    for (uint32_t i = 0; i < e->sources; i++)
        if (!is_zero(strip[e->pending.first_source + i].words, LDPC_SLICE_BITS / 64))
            return true;
    return false;
}

/* Does the pending additions, whose sources must be 0 before `first_column`. */
static void add_rows(const eliminator *e, uint32_t first_column)
{
    ldpc_adder *add = ldpc_fastest_adder();
    for (uint32_t column = first_column - first_column % LDPC_SLICE_BITS;
         e->pending.count > 0 && column < e->matrix->columns; column += LDPC_SLICE_BITS) {
        ldpc_slice *strip = ldpc_dense_slice(e->matrix, 0, column);
        if (has_nonzero_source(e, strip))
            add(&e->pending, strip);
    }
}

/* Clears the columns of the pivots [first, end), which lie in one panel, in a range of rows. */
static void clear_columns(eliminator *e, uint32_t first, uint32_t end, uint32_t first_row,
                          uint32_t end_row)
{
    const uint32_t *pivots = e->matrix->pivots, panel = pivots[first] - pivots[first] % PANEL;
    begin_additions(e, first);
    for (uint32_t i = first; i < end; i++)
        mark_source(e, pivots[i]);
    for (uint32_t row = first_row; row < end_row; row++)
        list_addition(e, row, ldpc_dense_word(e->matrix, row, panel));
    add_rows(e, panel);
}

static void swap_rows(ldpc_dense *matrix, uint32_t a, uint32_t b)
{
    for (uint32_t column = 0; a != b && column < matrix->columns; column += LDPC_SLICE_BITS) {
        const ldpc_slice saved = *ldpc_dense_slice(matrix, a, column);
        *ldpc_dense_slice(matrix, a, column) = *ldpc_dense_slice(matrix, b, column);
        *ldpc_dense_slice(matrix, b, column) = saved;
    }
}

/* A reduced basis of the rows within a panel. The first half of a vector holds the panel's columns,
 * and the second half marks the chosen rows whose sum it is. */
typedef struct {
    ldpc_slice vectors[PANEL]; /* by the column of the leading one */
    uint64_t leading[PANEL_WORDS];
    uint32_t count;
} panel_basis;

/* Adds a row to the basis, unless it is a sum of the chosen rows. */
static bool extend_basis(panel_basis *basis, const uint64_t words[PANEL_WORDS])
{
    ldpc_slice vector = {0};
    memcpy(vector.words, words, PANEL / 8);
    for (uint32_t i = 0; i < PANEL_WORDS; i++)
        for (uint64_t ones = words[i] & basis->leading[i]; ones; ones &= ones - 1)
            ldpc_slice_add(&vector, &basis->vectors[64 * i + (uint32_t)__builtin_ctzll(ones)]);
    if (is_zero(vector.words, PANEL_WORDS))
        return false;
    uint32_t lead = 0;
    while (!ldpc_slice_bit(&vector, lead))
        lead++;
    ldpc_slice_flip(&vector, PANEL + basis->count++);
    for (uint32_t column = 0; column < lead; column++)
        if (ldpc_slice_bit(&basis->vectors[column], lead))
            ldpc_slice_add(&basis->vectors[column], &vector);
    basis->vectors[lead] = vector;
    basis->leading[lead / 64] |= UINT64_C(1) << lead % 64;
    return true;
}

/* Finds the pivots of a panel, puts their rows in reduced form, and clears the rows below. */
static void eliminate_panel(eliminator *e, uint32_t panel)
{
    ldpc_dense *m = e->matrix;
    const uint32_t first = m->rank;
    panel_basis basis = {0};
    for (uint32_t row = first; row < m->rows && basis.count < PANEL; row++)
        if (extend_basis(&basis, ldpc_dense_word(m, row, panel)))
            swap_rows(m, first + basis.count - 1, row);
    if (basis.count == 0)
        return;
    begin_additions(e, first);
    for (uint32_t i = 0; i < basis.count; i++)
        mark_source(e, i);
    for (uint32_t column = 0; column < PANEL; column++) {
        ldpc_slice *vector = &basis.vectors[column];
        if (!ldpc_slice_bit(vector, column))
            continue;
        ldpc_slice_flip(vector, PANEL + m->rank - first); /* cancels what the row holds now */
        list_addition(e, m->rank, vector->words + PANEL_WORDS);
        m->pivots[m->rank++] = panel + column;
    }
    add_rows(e, panel);
    clear_columns(e, first, m->rank, m->rank, m->rows);
}

/* Clears the rows above each panel, from the last one. By then a panel's rows are 0 in the later
 * strips that hold only pivots, so those take no work. */
static void reduce(eliminator *e)
{
    const uint32_t *pivots = e->matrix->pivots;
    for (uint32_t end = e->matrix->rank, first = end; end > 0; end = first) {
        while (first > 0 && pivots[first - 1] / PANEL == pivots[end - 1] / PANEL)
            first--;
        clear_columns(e, first, end, 0, first);
    }
}

ldpc_status ldpc_dense_eliminate(ldpc_dense *matrix, ldpc_echelon_form form, ldpc_error *error)
{
    if (matrix->rows == 0 || matrix->columns == 0)
        return LDPC_OK;
    eliminator e = {.matrix = matrix};
    ldpc_additions *a = &e.pending;
    a->tables = aligned_alloc(sizeof(ldpc_slice), LDPC_SOURCE_BYTES * sizeof *a->tables);
    a->targets = calloc(matrix->rows, sizeof *a->targets);
    a->selections = calloc(matrix->rows / 8 + 1, sizeof *a->selections);
    matrix->pivots = calloc(matrix->rows, sizeof *matrix->pivots);
    const bool allocated = a->tables && a->targets && a->selections && matrix->pivots;
    for (uint32_t panel = 0; allocated && panel < matrix->columns; panel += PANEL)
        eliminate_panel(&e, panel);
    if (allocated && form == LDPC_REDUCED_ECHELON)
        reduce(&e);
    free(a->tables);
    free(a->targets);
    free(a->selections);
    return allocated ? LDPC_OK : LDPC_FAIL_MEMORY(error);
}
