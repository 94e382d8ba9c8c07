/* Cuts rows, or columns, into the slices of the table-driven decoder (kernels/gpu/table.h). */
#ifndef LDPC_ENGINE_GPU_PLAN_SLICES_H
#define LDPC_ENGINE_GPU_PLAN_SLICES_H

#include "engine/wiring.h"
#include "gpu/launch.h"

/* A row's shape is its degree and its number of degree-one columns. The shapes that get unrolled
 * code are numbered, and all the others are LDPC_OTHER_SHAPE. */
enum { LDPC_OTHER_SHAPE = 64 };

/* The variants of the loop's code. Each shape has one, and an empty slice has variant 0. */
enum {
    LDPC_PLAIN_VARIANT = 1,
    LDPC_FIRST_SHAPE_VARIANT,
    LDPC_OTHER_VARIANT = LDPC_FIRST_SHAPE_VARIANT + LDPC_OTHER_SHAPE
};

/* A row, or a column. */
typedef struct {
    uint32_t index;          /* row or column number in the matrix */
    uint32_t degree, linked; /* entries in all, and in columns of degree 2 or more, in one part */
    uint32_t shape;
    uint32_t rank;  /* sort key: a row's index, or a column's place */
    uint32_t step;  /* each step begins a new round */
    uint32_t phase; /* the number of barriers before it */
} ldpc_member;

/* Empty rows and columns are omitted. */
typedef struct {
    ldpc_member *members;
    uint32_t count;
} ldpc_member_list;

/* Sorts the members so that those which can share a slice are adjacent, in descending degree. */
void ldpc_sort_members(ldpc_member_list *list);

/* Lists and sorts the columns. Each has one entry for its place, and one for each message. */
ldpc_status ldpc_list_columns(ldpc_member_list *list, const ldpc_matrix *h, const uint32_t *places,
                              ldpc_error *error);

typedef struct {
    const ldpc_member *head; /* the first member, whose shape the others are padded to */
    uint32_t members;
    uint32_t round, warp;
    bool barrier; /* one follows its round */
    /* These are set with the tables. */
    uint32_t optional, near; /* as in the kernel's rowShape */
    uint32_t variant;        /* of the loop's code */
} ldpc_slice;

typedef struct {
    uint32_t width, warps; /* parts in a slice, slices in a round */
    uint32_t parts;        /* of a member: see kernels/gpu/row_parts.h */
    bool pads;             /* a slice may have rows of several degrees */
    ldpc_slice *slices;    /* the caller provides room for one slice for each member */
    uint32_t count, rounds;
} ldpc_slicing;

/* Cuts `list`, which is in the order of its steps, and sets `slices`, `count` and `rounds`. */
void ldpc_cut_slices(ldpc_slicing *slicing, const ldpc_member_list *list);

/* Returns the sum of the slices' degrees. A line has an entry for each part in a slice. */
size_t ldpc_entry_lines(const ldpc_slicing *slicing);

#define FOR_EACH_SLICE(slice, slicing)                                                             \
    for (ldpc_slice * (slice) = (slicing)->slices; (slice) < (slicing)->slices + (slicing)->count; \
         (slice)++)

#endif
