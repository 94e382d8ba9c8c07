#include "engine/gpu/plan/slices.h"

#include "util/error.h"

#include <stdlib.h>

enum { MAX_PADDING = 16 };

static uint32_t unlinked(const ldpc_member *member)
{
    return member->degree - member->linked;
}

static int compare_members(const void *left, const void *right)
{
    const ldpc_member *a = left;
    const ldpc_member *b = right;
    if (unlinked(a) != unlinked(b))
        return unlinked(a) < unlinked(b) ? -1 : 1;
    if (a->degree != b->degree)
        return a->degree > b->degree ? -1 : 1;
    return a->rank < b->rank ? -1 : a->rank > b->rank;
}

void ldpc_sort_members(ldpc_member_list *list)
{
    qsort(list->members, list->count, sizeof *list->members, compare_members);
}

ldpc_status ldpc_list_columns(ldpc_member_list *list, const ldpc_matrix *h, const uint32_t *places,
                              ldpc_error *error)
{
    *list = (ldpc_member_list){.members = calloc(h->columns, sizeof *list->members)};
    if (!list->members)
        return LDPC_FAIL_MEMORY(error);
    for (uint32_t column = 0; column < h->columns; column++) {
        const uint32_t entries = 1 + ldpc_column_degree(h, column);
        if (entries > 1)
            list->members[list->count++] = (ldpc_member){
                .index = column, .degree = entries, .linked = entries, .rank = places[column]};
    }
    ldpc_sort_members(list);
    return LDPC_OK;
}

/* Padding goes between a row's first edge and its second, among the linked edges. A row of
 * degree 1 is never padded, because it bypasses the rule. */
static bool can_follow(const ldpc_slicing *slicing, const ldpc_member *head,
                       const ldpc_member *member)
{
    if (member->step != head->step || unlinked(member) != unlinked(head))
        return false;
    return member->degree == head->degree ||
           (slicing->pads && head->shape != LDPC_OTHER_SHAPE && member->linked > 0 &&
            member->degree > 1 && head->degree - member->degree <= MAX_PADDING);
}

void ldpc_cut_slices(ldpc_slicing *slicing, const ldpc_member_list *list)
{
    const ldpc_member *const end = list->members + list->count;
    uint32_t warp = 0;
    slicing->count = slicing->rounds = 0;
    for (const ldpc_member *head = list->members, *next; head < end; head = next) {
        next = head + 1;
        while (next < end && (next - head) * slicing->parts < slicing->width &&
               can_follow(slicing, head, next))
            next++;
        slicing->slices[slicing->count++] = (ldpc_slice){.head = head,
                                                         .members = (uint32_t)(next - head),
                                                         .round = slicing->rounds,
                                                         .warp = warp++};
        if (warp < slicing->warps && next < end && next->step == head->step)
            continue;
        for (; warp > 0; warp--)
            slicing->slices[slicing->count - warp].barrier =
                next == end || next->phase != head->phase;
        slicing->rounds++;
    }
}

size_t ldpc_entry_lines(const ldpc_slicing *slicing)
{
    size_t lines = 0;
    FOR_EACH_SLICE (slice, slicing)
        lines += slice->head->degree;
    return lines;
}
