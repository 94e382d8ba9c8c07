/* Writes a planned table-driven decoder as the macros that kernels/gpu/table.h expands. */
#include "engine/gpu/plan/table_plan.h"

/* Makes the code for `kind` serve `slice` too. */
static void include_slice(ldpc_slice *kind, const ldpc_slice *slice)
{
    kind->optional |= slice->optional;
    kind->near = least(kind->near, slice->near);
}

static void write_shape(ldpc_text *source, const ldpc_slice *kind)
{
    ldpc_text_add(source, "%u, %u, %#x, %u)", kind->head->degree, kind->head->linked,
                  kind->optional, kind->near);
}

static void write_shapes(const ldpc_table_plan *plan)
{
    ldpc_kernel_plan *kernel = plan->kernel;
    ldpc_slice kinds[LDPC_OTHER_VARIANT + 1] = {0};
    bool padded = false;
    FOR_EACH_SLICE (slice, &plan->slicing) {
        ldpc_slice *kind = &kinds[slice->variant];
        padded |= slice->optional != 0;
        if (slice->round >= plan->launch.unrolled_rounds && !kind->head)
            *kind = *slice;
        else if (slice->round >= plan->launch.unrolled_rounds)
            include_slice(kind, slice);
    }
    uint32_t last = 0;
    ldpc_text_add(&kernel->source, "#define FOR_EACH_SHAPE(SHAPE)");
    for (uint32_t i = 0; i < LDPC_OTHER_VARIANT; i++)
        if (kinds[i].head) {
            ldpc_text_add(&kernel->source, " SHAPE(%u, ", last = i);
            write_shape(&kernel->source, &kinds[i]);
        }
    ldpc_text_add(&kernel->source, "\n");
    const bool tests_all = plan->other_degree > 0 || plan->launch.parts > 1;
    ldpc_kernel_define(kernel, "LAST_VARIANT", tests_all ? LDPC_OTHER_VARIANT : last);
    ldpc_kernel_define(kernel, "PADDED_ROWS", padded);
}

static void write_degrees(const ldpc_table_plan *plan)
{
    uint64_t degrees = 0;
    for (uint32_t i = 0; plan->launch.calls_rule && i < plan->shape_count; i++)
        degrees |= 1ULL << plan->shapes[i]->degree;
    ldpc_text_add(&plan->kernel->source, "#define FOR_EACH_DEGREE(DEGREE)");
    for (uint32_t degree = 1; degree <= plan->shape_degree; degree++)
        if (degrees >> degree & 1)
            ldpc_text_add(&plan->kernel->source, " DEGREE(%u)", degree);
    ldpc_text_add(&plan->kernel->source, "\n");
}

/* Defines the sizes that every unrolled shape has at least. */
static void define_least_sizes(const ldpc_table_plan *plan)
{
    uint32_t chunks = ldpc_max_chunks(plan);
    uint32_t words = ldpc_max_row_words(plan, plan->launch.compresses);
    for (const ldpc_member *const *shape = plan->shapes; shape < plan->shapes + plan->shape_count;
         shape++) {
        chunks = least(chunks, ldpc_chunks(plan, (*shape)->degree));
        words = least(words, ldpc_row_words(plan, *shape, plan->launch.compresses));
    }
    ldpc_kernel_define(plan->kernel, "MIN_CHUNKS", chunks);
    ldpc_kernel_define(plan->kernel, "MIN_ROW_WORDS", plan->other_degree ? 0 : words);
}

/* Writes the runs of the round that begins at `slice`, and returns the words that they need. A run
 * joins adjacent slices of one shape. */
static uint32_t write_runs(const ldpc_table_plan *plan, const ldpc_slice *slice,
                           const ldpc_slice *end, uint32_t first_word)
{
    uint32_t most = 0;
    while (slice < end) {
        ldpc_slice run = *slice;
        for (; ++slice < end && slice->head->shape == run.head->shape &&
               slice[-1].members * plan->slicing.parts == plan->slicing.width;
             run.members += slice->members)
            include_slice(&run, slice);
        const uint32_t threads = run.members * plan->slicing.parts * plan->launch.copies;
        ldpc_text_add(&plan->kernel->source, " RUN(%u, %u, %u, ", run.warp * WARP,
                      run.warp * WARP + threads, first_word);
        write_shape(&plan->kernel->source, &run);
        const uint32_t words = ldpc_row_words(plan, run.head, plan->launch.compresses);
        most = words > most ? words : most;
    }
    return most;
}

static bool is_in_round(const ldpc_table_plan *plan, const ldpc_slice *slice, uint32_t round)
{
    return slice < plan->slicing.slices + plan->slicing.count && slice->round == round &&
           round < plan->launch.unrolled_rounds;
}

static void write_rounds(const ldpc_table_plan *plan)
{
    ldpc_text *source = &plan->kernel->source;
    const ldpc_slice *first = plan->slicing.slices;
    ldpc_text_add(source, "#define FOR_EACH_ROUND(ROUND, RUN)");
    for (uint32_t round = 0, word = 0; round < plan->launch.unrolled_rounds; round++) {
        const ldpc_slice *end = first;
        while (is_in_round(plan, end, round))
            end++;
        uint32_t degree = 0;
        for (const ldpc_slice *next = end; is_in_round(plan, next, round + 1); next++)
            degree = next->head->degree > degree ? next->head->degree : degree;
        ldpc_text_add(source, " \\\n    ROUND(%u, %u, %d,", round, ldpc_chunks(plan, degree),
                      first->barrier);
        word += write_runs(plan, first, end, word);
        ldpc_text_add(source, ")");
        first = end;
    }
    ldpc_text_add(source, "\n");
}

/* Lines are prefetched two turns of the loop before they are read, or more if those are short. */
static uint32_t prefetched_lines(const ldpc_table_plan *plan)
{
    enum { FEWEST = 24 };
    const ldpc_table_launch *launch = &plan->launch;
    const uint32_t lines =
        2 * launch->rounds_at_once * launch->warps * ldpc_max_row_words(plan, launch->compresses);
    const uint32_t wanted = ldpc_line_misses(plan, launch) == 0 ? 0
                            : lines > FEWEST                    ? lines
                                                                : FEWEST;
    return launch->lines_shared ? 0 : ldpc_tuned(plan->request->tuning->prefetch, wanted);
}

/* Returns the rounds that the syndrome test reads together. Each has code for every shape, for
 * which a heavy rule leaves little room in the instruction cache. */
static uint32_t tested_at_once(const ldpc_table_plan *plan)
{
    const bool crowded = ldpc_rule_of(plan->request->plan)->heavy && plan->shape_count > 2;
    const uint32_t rounds = (crowded ? 2 : 4) / ldpc_max_chunks(plan);
    return rounds > plan->launch.rounds_at_once ? rounds : plan->launch.rounds_at_once;
}

void ldpc_write_table_source(const ldpc_table_plan *plan)
{
    ldpc_kernel_plan *kernel = plan->kernel;
    const ldpc_table_launch *launch = &plan->launch;
    write_shapes(plan);
    write_degrees(plan);
    write_rounds(plan);
    ldpc_kernel_define(kernel, "CALLS_RULE", launch->calls_rule);
    define_least_sizes(plan);
    ldpc_kernel_define(kernel, "PREFETCHED_LINES", prefetched_lines(plan));
    ldpc_kernel_define(kernel, "ROUNDS_AT_ONCE", launch->rounds_at_once);
    ldpc_kernel_define(kernel, "TESTED_AT_ONCE", tested_at_once(plan));
    ldpc_kernel_define(kernel, "ROW_PARTS", launch->parts);
    ldpc_kernel_define(kernel, "UNROLLED_ROUNDS", launch->unrolled_rounds);
    ldpc_kernel_define(kernel, "LOOPED_ROUNDS", plan->slicing.rounds - launch->unrolled_rounds);
    ldpc_kernel_define(kernel, "REGISTER_WORDS", launch->register_words);
    ldpc_kernel_define(kernel, "STORED_PER_EDGE", plan->stored);
    ldpc_kernel_define(kernel, "COMPRESSES", launch->compresses);
    ldpc_kernel_define(kernel, "CHUNK_ENTRIES", plan->chunk_entries);
    ldpc_kernel_define(kernel, "MAX_CHUNKS", ldpc_max_chunks(plan));
    ldpc_kernel_define(kernel, "MAX_ROW_WORDS", ldpc_max_row_words(plan, launch->compresses));
    ldpc_kernel_define(kernel, "MAX_SHAPE_DEGREE", plan->shape_degree + 1);
    ldpc_kernel_define(kernel, "OTHER_DEGREE", plan->other_degree);
    ldpc_kernel_define(kernel, "SATURATES", ldpc_any_may_saturate(plan->request->plan));
}
