/* First, exchanges of columns spread each group of entries evenly over the banks. A group is one
 * line, or all the linked lines of a slice if they may be reordered. Then each line of such a slice
 * is chosen as a matching between rows and banks. A slice then takes about as many passes as its
 * fullest bank has entries (König's theorem on edge colouring). */
#include "engine/gpu/plan/banks.h"

#include "engine/gpu/plan/planner.h"
#include "util/error.h"

#include <stdlib.h>
#include <string.h>

/* The search ends after this many sweeps, or sooner if it has weighed this many entries. */
enum { MAX_SWEEPS = 200, MAX_WORK = 40000000 };

typedef struct {
    const ldpc_bank_layout *layout;
    uint32_t *groups;    /* of each column's entries, in the order of h->column_start */
    uint32_t *column_at; /* by place */
    uint8_t *lines;      /* of each group, which is numbered by its first line */
    uint16_t *load;      /* the entries of each group in each bank */
    size_t work;
} bank_search;

static uint32_t reordered_lines(const ldpc_bank_layout *layout, const ldpc_slice *slice)
{
    if (!layout->reorders || slice->head->shape == LDPC_OTHER_SHAPE)
        return 0;
    return least(slice->near, slice->head->linked);
}

#define FOR_EACH_GROUP(group, search, column)                                                      \
    for (const uint32_t *(group) = (search)->groups + (search)->layout->h->column_start[column],   \
                        *end = (search)->groups + (search)->layout->h->column_start[(column) + 1]; \
         (group) < end; (group)++)

/* The number of banks is a power of two. */
static uint32_t bank_at(const ldpc_bank_layout *layout, uint32_t place)
{
    return place & (layout->slicing->width - 1);
}

static uint16_t *load_at(const bank_search *search, uint32_t group, uint32_t place)
{
    return &search->load[(size_t)group * search->layout->slicing->width +
                         bank_at(search->layout, place)];
}

static void add_column(const bank_search *search, uint32_t column, uint32_t place, int change)
{
    FOR_EACH_GROUP (group, search, column)
        *load_at(search, *group, place) += (uint16_t)change;
}

static void list_groups(const bank_search *search)
{
    uint32_t *listed = search->column_at; /* used as scratch at first */
    const ldpc_bank_layout *layout = search->layout;
    const uint32_t *entry = layout->entries;
    uint32_t first = 0;
    FOR_EACH_SLICE (slice, layout->slicing) {
        for (uint32_t i = 0; i < slice->head->degree; i++) {
            const uint32_t group = i < reordered_lines(layout, slice) ? first : first + i;
            search->lines[group]++;
            for (uint32_t m = 0; m < layout->slicing->width; m++, entry++)
                if (*entry != NO_INDEX)
                    search->groups[layout->h->column_start[*entry] + listed[*entry]++] = group;
        }
        first += slice->head->degree;
    }
    for (uint32_t column = 0; column < layout->h->columns; column++) {
        search->column_at[layout->places[column]] = column;
        if (layout->places[column] < layout->movable)
            add_column(search, column, layout->places[column], 1);
    }
}

static bool has_conflict(const bank_search *search, uint32_t place)
{
    FOR_EACH_GROUP (group, search, search->column_at[place])
        if (*load_at(search, *group, place) > search->lines[*group])
            return true;
    return false;
}

/* Returns the change in the pairs of entries that share a group and a bank, if the column at `from`
 * moves to `to`. */
static int moving_cost(bank_search *search, uint32_t from, uint32_t to)
{
    int cost = 0;
    FOR_EACH_GROUP (group, search, search->column_at[from]) {
        cost += *load_at(search, *group, to) - *load_at(search, *group, from) + 1;
        search->work++;
    }
    return cost;
}

/* Makes the best exchange for the column at `place`. It also accepts one that gains nothing, which
 * lets a conflict move to where it can be resolved. `turn` varies the choice among equals. */
static void exchange_column(bank_search *search, uint32_t place, uint32_t turn)
{
    const ldpc_bank_layout *layout = search->layout;
    uint32_t best = place;
    int lowest = 1;
    for (uint32_t i = 0; i < WARP; i++) {
        const uint32_t other = place / WARP * WARP + (place + turn + i) % WARP;
        if (other >= layout->movable || bank_at(layout, other ^ place) == 0)
            continue;
        const int cost = moving_cost(search, place, other) + moving_cost(search, other, place);
        if (cost < lowest)
            best = other, lowest = cost;
    }
    const uint32_t places[] = {place, best};
    const uint32_t columns[] = {search->column_at[place], search->column_at[best]};
    for (int i = 0; i < 2; i++) {
        add_column(search, columns[i], places[i], -1);
        add_column(search, columns[i], places[1 - i], 1);
        layout->places[columns[i]] = places[1 - i];
        search->column_at[places[1 - i]] = columns[i];
    }
}

static void sweep_columns(bank_search *search)
{
    bool conflicts = true;
    for (uint32_t sweep = 0; conflicts && sweep < MAX_SWEEPS; sweep++) {
        conflicts = false;
        for (uint32_t place = 0; place < search->layout->movable && search->work < MAX_WORK;
             place++)
            if (has_conflict(search, place)) {
                exchange_column(search, place, 7 * sweep);
                conflicts = true;
            }
    }
}

static ldpc_status place_columns(const ldpc_bank_layout *layout, ldpc_error *error)
{
    const ldpc_matrix *h = layout->h;
    const size_t lines = ldpc_entry_lines(layout->slicing) + 1;
    bank_search search = {.layout = layout,
                          .groups = calloc(h->edges + 1, sizeof *search.groups),
                          .column_at = calloc(h->columns, sizeof *search.column_at),
                          .lines = calloc(lines, sizeof *search.lines),
                          .load = calloc(lines * layout->slicing->width, sizeof *search.load)};
    const bool allocated = search.groups && search.column_at && search.lines && search.load;
    if (allocated) {
        list_groups(&search);
        sweep_columns(&search);
    }
    free(search.groups);
    free(search.column_at);
    free(search.lines);
    free(search.load);
    return allocated ? LDPC_OK : LDPC_FAIL_MEMORY(error);
}

/* The matching for one line. Sets of rows are bit masks. */
typedef struct {
    uint32_t rows_of[WARP]; /* for each bank, the rows that have an edge left in it */
    int left[WARP];         /* the edges left in each bank */
    int bank_of[WARP];      /* for each row, or -1 */
    uint32_t visited;
} bank_matching;

// NOLINTNEXTLINE(misc-no-recursion): an augmenting path visits each of at most 32 rows once
static bool augment(bank_matching *matching, int bank)
{
    for (uint32_t rows; (rows = matching->rows_of[bank] & ~matching->visited);) {
        const uint32_t row = LOWEST_BIT(rows);
        matching->visited |= 1U << row;
        if (matching->bank_of[row] < 0 || augment(matching, matching->bank_of[row])) {
            matching->bank_of[row] = bank;
            return true;
        }
    }
    return false;
}

/* Moves to the front the row's edge in its matched bank, or else in its fullest bank. */
static void take_edge(const ldpc_bank_layout *layout, bank_matching *matching, uint32_t *edges,
                      uint32_t lines, int matched)
{
    const uint32_t width = layout->slicing->width;
    uint32_t *best = edges;
    int most = INT32_MIN;
    for (uint32_t *edge = edges; edge < edges + (size_t)lines * width; edge += width) {
        if (*edge == NO_INDEX)
            continue;
        const int bank = (int)(bank_at(layout, layout->places[*edge]));
        const int score = bank == matched ? INT32_MAX : matching->left[bank];
        if (score > most)
            best = edge, most = score;
    }
    const uint32_t column = *best;
    *best = *edges;
    *edges = column;
    if (matched < 0)
        matching->left[bank_at(layout, layout->places[column])] -= WARP;
}

/* Chooses the first of `lines` lines among their edges. The fullest banks are matched first. */
static void choose_line(const ldpc_bank_layout *layout, uint32_t *entries, uint32_t lines)
{
    const uint32_t width = layout->slicing->width;
    bank_matching matching = {0};
    memset(matching.bank_of, -1, sizeof matching.bank_of);
    int fullest = 0;
    for (uint32_t i = 0; i < lines * width; i++) {
        if (entries[i] == NO_INDEX)
            continue;
        const uint32_t bank = bank_at(layout, layout->places[entries[i]]);
        matching.rows_of[bank] |= (uint32_t)(entries[i % width] != NO_INDEX) << i % width;
        if (++matching.left[bank] > fullest)
            fullest++;
    }
    for (int left = fullest; left > 0; left--)
        for (int bank = 0; bank < (int)width; bank++)
            if (matching.left[bank] == left) {
                matching.visited = 0;
                augment(&matching, bank);
            }
    for (uint32_t row = 0; row < width; row++)
        if (entries[row] != NO_INDEX)
            take_edge(layout, &matching, entries + row, lines, matching.bank_of[row]);
}

ldpc_status ldpc_avoid_bank_conflicts(const ldpc_bank_layout *layout, ldpc_error *error)
{
    LDPC_TRY(place_columns(layout, error));
    uint32_t *entries = layout->entries;
    FOR_EACH_SLICE (slice, layout->slicing)
        for (uint32_t i = 0; i < slice->head->degree; i++, entries += layout->slicing->width)
            if (i + 1 < reordered_lines(layout, slice))
                choose_line(layout, entries, reordered_lines(layout, slice) - i);
    return LDPC_OK;
}
