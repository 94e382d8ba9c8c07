/* The arguments that the host passes to the GPU kernels. */
#ifndef KERNELS_GPU_LAUNCH_H
#define KERNELS_GPU_LAUNCH_H

#include "job.h"

/* Constant arrays of 32-bit words in GPU memory. */
enum {
    TABLE_CONSTANTS, /* a kernelConstants */
    /* The code: see src/code/code.h and src/engine/wiring.h. */
    TABLE_ROW_START,
    TABLE_ROW_COLUMNS,
    TABLE_SENT_COLUMNS,
    TABLE_POSITION_COLUMN,
    TABLE_POSITION_REPEAT,
    TABLE_PUNCTURED,
    TABLE_SHORTENED,
    TABLE_COUNTED,
    TABLE_OSD_MATRIX, /* see kernels/post/osd.h */
    TABLE_REMAINDERS, /* see src/code/transport.h */
    /* The encoder: see src/code/encoder.h. */
    TABLE_INFO_COLUMNS,
    TABLE_LEVEL_START,
    TABLE_STEP_TARGET,
    TABLE_STEP_START,
    TABLE_STEP_SOURCES,
    TABLE_CORE_TARGET,
    TABLE_CORE_BITS,
    TABLE_OUTER_BITS, /* the outer code's parity matrix: see src/code/bch.h */
    /* The table-driven decoder: see table.h. */
    TABLE_PLACES,
    TABLE_ROW_SLICES,
    TABLE_ROW_ENTRIES,
    TABLE_COLUMN_SLICES,
    TABLE_COLUMN_ENTRIES,
    TABLE_GRAPH, /* the general decoder: see general.h */
    /* Only for EXTRAS_WITH_DATA: */
    TABLE_EDGE_DATA,
    TABLE_FIRST_EDGES, /* the number of a row's first edge, at its first chunk of table.h */
    TABLES
};

/* The arrays of an ldpc_llr_batch, in GPU memory. */
typedef struct {
    const float *llrs;
    uint8_t *decisions;
    float *posteriors;
    float llr_step; /* the LLR that a posterior of 1 stands for */
} gpuBatch;

typedef struct {
    kernelJob job;
    gpuBatch batch; /* only for GIVEN_LLRS */
    uint32_t frames_per_block;
    uint32_t zero;              /* a 0 that the compiler cannot know */
    uint64_t source_scratch;    /* GPU address of SOURCE_SCRATCH floats for each block */
    uint64_t *errors;           /* ERROR_WORDS for each frame, zeroed by the host: see sink.h */
    uint64_t table[TABLES];     /* GPU addresses */
    edgeDataHeader edge_header; /* a copy, which is quicker to read than TABLE_EDGE_DATA */
} gpuLaunch;

enum { WARP = 32, ENCODER_THREADS = 384, STAGED_GROUP = 4 };

/* One warp's work in one round: up to WARP / COPIES rows of one shape, or columns of one degree. */
typedef struct __attribute__((aligned(16))) {
    uint32_t first_line;  /* of a row's words, or of a column's entries */
    uint32_t first_chunk; /* of a row's entries */
    uint32_t about;       /* members | SLICE_ENDS_STEP | variant << SLICE_VARIANT_SHIFT */
    uint32_t sizes;       /* words | chunks << SLICE_CHUNKS_SHIFT, if the shape has unrolled code */
    uint32_t degree, linked;
} tableSlice;

enum { SLICE_MEMBERS = 0xff, SLICE_ENDS_STEP = 0x100, SLICE_VARIANT_SHIFT = 16 };
enum { SLICE_WORDS = 0xffff, SLICE_CHUNKS_SHIFT = 16 };
/* A table of slices ends with SPARE_ROUNDS of empty ones, for reading ahead. */
enum { MAX_ROUNDS_AT_ONCE = 8, SPARE_ROUNDS = 3 * MAX_ROUNDS_AT_ONCE };
enum { CHUNK_WORDS = 4, COMPRESSED_EDGES = 8 };

/* Returns the words of a row in the table-driven decoder, if `edges` edges store `values` each. */
KERNEL_FN uint32_t row_words(uint32_t edges, uint32_t values, bool compresses)
{
    const uint32_t compressed = 2 + (edges + COMPRESSED_EDGES - 1) / COMPRESSED_EDGES;
    return compresses && compressed < edges ? compressed : edges * values;
}

/* How an edge of the circulant decoder reaches its column: see circulant.h. */
enum {
    EDGE_FIRST = 1,      /* the column's first edge in row order */
    EDGE_LAST = 2,       /* the column's last edge in row order */
    EDGE_FROM_CARRY = 4, /* this thread had the column's previous edge */
    EDGE_TO_CARRY = 8,   /* this thread has the column's next edge */
    EDGE_HELD = 16,      /* this thread has all the column's edges, and keeps it in a register */
    EDGE_EARLY = 32,     /* its posterior can be read while the row before is being updated */
    EDGE_SATURATES = 64  /* in fixed point, the column's posterior can reach its limit */
};

#endif
