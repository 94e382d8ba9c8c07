#include "engine/cpu/groups.h"

#include "job.h"
#include "util/error.h"

#include <stdlib.h>
#include <string.h>

static inline bool shaped_alike(const ldpc_matrix *h, const ldpc_wiring *wiring, uint32_t a,
                                uint32_t b)
{
    return ldpc_row_degree(h, a) == ldpc_row_degree(h, b) &&
           wiring->row_linked[a] == wiring->row_linked[b];
}

/* Sets follower[c] to the column that should be stored after column c. If edge i of three
 * consecutive rows leads to evenly spaced columns, those columns should be adjacent. The smallest
 * spacing is preferred: it is 1 in a circulant, and q among the parity bits of DVB-S2. */
static void find_followers(const ldpc_matrix *h, const ldpc_wiring *wiring, uint32_t *follower)
{
    for (uint32_t row = 0; row + 2 < h->rows; row++) {
        if (!shaped_alike(h, wiring, row, row + 1) || !shaped_alike(h, wiring, row, row + 2))
            continue;
        const size_t degree = ldpc_row_degree(h, row);
        const uint32_t *columns = wiring->edge_columns + h->row_start[row];
        for (size_t i = 0; i < degree; i++) {
            const uint32_t a = columns[i], b = columns[degree + i], c = columns[2 * degree + i];
            if (a < b && b - a == c - b) {
                follower[a] = b < follower[a] ? b : follower[a];
                follower[b] = c < follower[b] ? c : follower[b];
            }
        }
    }
}

/* The columns of a circulant follow each other. This is quicker than find_followers. */
static void follow_circulants(const ldpc_matrix *h, uint32_t size, uint32_t *follower)
{
    for (uint32_t first = 0; first < h->columns; first += size)
        for (uint32_t column = first; column + 1 < first + size; column++)
            follower[column] = column + 1;
}

/* This limits the places that copies take for each column. */
enum { LANES_PER_SHORTEST_RUN = 4 };

/* Copying takes longer than the idle lanes that it saves if wraps are less frequent than groups. */
static bool repays_a_copy(uint32_t length, uint32_t lanes, const ldpc_wiring *wiring)
{
    return length > 1 && length * LANES_PER_SHORTEST_RUN >= lanes &&
           length < lanes * wiring->max_degree;
}

/* A column of degree one gets no copy, because its edge also reads the channel's value. */
static void place_columns(ldpc_cpu_groups *groups, const ldpc_matrix *h, const ldpc_wiring *wiring,
                          const uint32_t *follower, uint32_t lanes)
{
    memset(groups->places, 0xff, h->columns * sizeof *groups->places);
    uint32_t place = 0;
    for (uint32_t first = 0; first < h->columns; first++) {
        const uint32_t start = place;
        for (uint32_t c = first; c != NO_INDEX && groups->places[c] == NO_INDEX; c = follower[c]) {
            groups->columns[place] = c;
            groups->places[c] = place++;
        }
        if (repays_a_copy(place - start, lanes, wiring) && ldpc_column_degree(h, first) > 1)
            for (uint32_t lane = 0; lane < lanes; lane++)
                groups->columns[place++] = groups->columns[start + lane];
    }
    groups->place_count = place;
    groups->columns[place] = NO_INDEX;
}

/* A group that is being formed. `began_in` has, for each column, the latest first row that uses it.
 */
typedef struct {
    const ldpc_cpu_groups *groups;
    const ldpc_matrix *h;
    const ldpc_wiring *wiring;
    const uint32_t *began_in;
    uint32_t first;
} group_start;

/* Returns whether the columns of a row are `lane` places after those of the first row, and none is
 * in the first row. With consecutive places, any overlap between rows begins at such a column. */
static inline bool fits_lane(const group_start *group, uint32_t lane)
{
    const ldpc_matrix *h = group->h;
    const uint32_t row = group->first + lane;
    if (row >= h->rows || !shaped_alike(h, group->wiring, group->first, row))
        return false;
    const uint32_t *columns = group->wiring->edge_columns + h->row_start[row];
    const uint32_t *places = group->groups->edge_places + group->groups->edges;
    for (uint32_t i = 0, degree = ldpc_row_degree(h, row); i < degree; i++)
        if (group->groups->columns[places[i] + lane] != columns[i] ||
            group->began_in[columns[i]] == group->first)
            return false;
    return true;
}

/* Returns how many rows form the group. `block` is the size of the circulants if they have single
 * diagonals and consecutive places, and otherwise 1. Within such a block, all rows before one that
 * fits also fit. */
static uint32_t group_size(const group_start *group, uint32_t lanes, uint32_t block)
{
    const uint32_t left = block - group->first % block;
    const uint32_t most = left < lanes ? left : lanes;
    uint32_t size = most > 1 && fits_lane(group, most - 1) ? most : 1;
    while (size < lanes && fits_lane(group, size))
        size++;
    return size;
}

static bool is_copy(const ldpc_cpu_groups *groups, uint32_t place)
{
    return groups->places[groups->columns[place]] != place;
}

/* Completes the next edge, whose first place is already set. */
static void add_edge(ldpc_cpu_groups *groups, uint32_t lanes)
{
    const uint32_t end = groups->edge_places[groups->edges] + lanes;
    uint32_t wraps = groups->wrap_start[groups->edges], copy = end;
    while (is_copy(groups, copy - 1))
        copy--;
    if (copy < end)
        groups->wraps[wraps++] =
            (edgeWrap){groups->places[groups->columns[copy]], copy, end - copy};
    groups->edge_lanes[groups->edges++] = (uint8_t)lanes;
    groups->wrap_start[groups->edges] = wraps;
}

static void cut_rows(ldpc_cpu_groups *groups, const ldpc_matrix *h, const ldpc_wiring *wiring,
                     uint32_t lanes, uint32_t block, uint32_t *began_in)
{
    memset(began_in, 0xff, h->columns * sizeof *began_in);
    groups->wrap_start[0] = 0;
    for (uint32_t row = 0, size; row < h->rows; row += size) {
        const uint32_t degree = ldpc_row_degree(h, row);
        const uint32_t *columns = wiring->edge_columns + h->row_start[row];
        uint32_t *places = groups->edge_places + groups->edges;
        for (uint32_t i = 0; i < degree; i++) {
            places[i] = groups->places[columns[i]];
            began_in[columns[i]] = row;
        }
        size = group_size(&(group_start){groups, h, wiring, began_in, row}, lanes, block);
        if (degree == 0)
            continue;
        for (uint32_t i = 0; i < degree; i++)
            add_edge(groups, size);
        groups->linked[groups->count++] = wiring->row_linked[row];
        groups->start[groups->count] = groups->edges;
    }
}

ldpc_status ldpc_cpu_groups_build(ldpc_cpu_groups *groups, const ldpc_code *code,
                                  const ldpc_wiring *wiring, uint32_t lanes, ldpc_error *error)
{
    const ldpc_matrix *h = &code->mother.h;
    /* The arrays that are not zeroed have room for the worst case, and most of it stays unused. */
    const size_t edges = h->edges + 1,
                 places = (size_t)h->columns * (1 + LANES_PER_SHORTEST_RUN) + 1;
    *groups =
        (ldpc_cpu_groups){.start = calloc(h->rows + 1, sizeof(uint32_t)),
                          .linked = calloc(h->rows + 1, sizeof(uint32_t)),
                          .edge_places = malloc(edges * sizeof(uint32_t)),
                          .wrap_start = malloc(edges * sizeof(uint32_t)),
                          .edge_lanes = calloc(edges, sizeof(uint8_t)),
                          .wraps = malloc((edges + 1) / 2 * sizeof(edgeWrap)),
                          .places = calloc(h->columns, sizeof(uint32_t)),
                          .columns = malloc(places * sizeof(uint32_t)),
                          .position_places = calloc(code->transmission.sent + 1, sizeof(uint32_t))};
    uint32_t *scratch = calloc(h->columns, sizeof *scratch);
    const bool enough = groups->start && groups->linked && groups->edge_places &&
                        groups->wrap_start && groups->edge_lanes && groups->wraps &&
                        groups->places && groups->columns && groups->position_places && scratch;
    if (enough) {
        memset(scratch, 0xff, h->columns * sizeof *scratch);
        const uint32_t size = code->mother.circulant_size;
        if (size >= lanes)
            follow_circulants(h, size, scratch);
        else
            find_followers(h, wiring, scratch);
        place_columns(groups, h, wiring, scratch, lanes);
        cut_rows(groups, h, wiring, lanes, code->mother.base_graph && size >= lanes ? size : 1,
                 scratch);
        for (uint32_t position = 0; position < code->transmission.sent; position++) {
            const uint32_t column = wiring->position_column[position];
            groups->position_places[position] =
                column == NO_INDEX ? groups->place_count : groups->places[column];
        }
    }
    free(scratch);
    return enough ? LDPC_OK : LDPC_FAIL_MEMORY(error);
}

void ldpc_cpu_groups_free(ldpc_cpu_groups *groups)
{
    void *arrays[] = {groups->start,      groups->linked,     groups->edge_places,
                      groups->wrap_start, groups->edge_lanes, groups->wraps,
                      groups->places,     groups->columns,    groups->position_places};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
    *groups = (ldpc_cpu_groups){0};
}
