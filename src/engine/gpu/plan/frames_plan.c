/* Plans the parts that all decoders share: encoding, transmitting and counting the frames. */
#include "engine/gpu/plan/planner.h"

static bool consecutive(const uint32_t *numbers, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++)
        if (numbers[i] != numbers[0] + i)
            return false;
    return true;
}

static void share_table(ldpc_kernel_plan *kernel, int table, const uint32_t *words, size_t count)
{
    kernel->tables[table] = (ldpc_gpu_table){.words = words, .count = count};
}

/* Returns whether each bit position of the symbols carries consecutive columns, as it does after a
 * column interleaver. */
static bool sent_by_columns(const ldpc_code *code, linkShape shape)
{
    for (uint32_t i = 0; i < code->transmission.sent; i++)
        if (code->transmission.sent_columns[i] !=
            code->transmission.sent_columns[0] + i % shape.bits * shape.symbols + i / shape.bits)
            return false;
    return true;
}

static void plan_code_blocks(ldpc_kernel_plan *kernel, const ldpc_plan *plan)
{
    const ldpc_transport_block *transport = ldpc_plan_transport(plan);
    const blockLayout layout = transport ? transport->layout : (blockLayout){.blocks = 1};
    ldpc_kernel_define(kernel, "IS_CODE_BLOCK", transport != NULL);
    ldpc_kernel_define(kernel, "RUNS_SUBSET", layout.transmissions > 1 || kernel->sliced.max_depth);
    ldpc_text_add(&kernel->source, "#define BLOCK_LAYOUT {%u, %u, %u, %u, %u}\n", layout.blocks,
                  layout.short_blocks, layout.short_symbols, layout.long_symbols,
                  layout.transmissions);
    if (transport)
        share_table(kernel, TABLE_REMAINDERS, (const uint32_t *)transport->remainders,
                    2 * (size_t)plan->code->k);
}

static void plan_link(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request)
{
    const ldpc_code *code = request->plan->code;
    const linkShape shape = ldpc_plan_link_shape(request->plan);
    const bool is_code_block = ldpc_plan_transport(request->plan);
    if (is_bpsk_on_awgn(shape) && !is_code_block)
        return;
    ldpc_text_add(&kernel->source,
                  "#define LINK_SHAPE {(channelKind)%d, %u, %u, %u, %d, %d, %u, %u, %d}\n",
                  shape.channel, shape.symbols, shape.bits, shape.axes, shape.max_log,
                  shape.scrambled, shape.antennas, shape.block, shape.correlated);
    kernel->source_scratch =
        fading_scratch_floats(shape) + (request->wiring->has_repeats ? code->transmission.sent : 0);
    ldpc_kernel_define(kernel, "SOURCE_SCRATCH", kernel->source_scratch);
    ldpc_kernel_define(kernel, "SENT_BY_COLUMNS", !is_code_block && sent_by_columns(code, shape));
    share_table(kernel, TABLE_SENT_COLUMNS, code->transmission.sent_columns,
                code->transmission.sent);
}

void ldpc_plan_frames(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request)
{
    const ldpc_code *code = request->plan->code;
    const ldpc_wiring *wiring = request->wiring;
    ldpc_kernel_define(kernel, "ROWS", code->mother.h.rows);
    ldpc_kernel_define(kernel, "COLUMNS", code->mother.h.columns);
    ldpc_kernel_define(kernel, "SENT", code->transmission.sent);
    ldpc_kernel_define(kernel, "SENT_IN_ORDER",
                       consecutive(code->transmission.sent_columns, code->transmission.sent));
    ldpc_kernel_define(kernel, "FIRST_SENT", code->transmission.sent_columns[0]);
    ldpc_kernel_define(kernel, "HAS_REPEATS", wiring->has_repeats);
    ldpc_kernel_define(kernel, "PUNCTURED", wiring->punctured);
    ldpc_kernel_define(kernel, "SHORTENED", code->transmission.shortened);
    ldpc_kernel_define(kernel, "COUNTED", wiring->counted);
    ldpc_kernel_define(kernel, "ERROR_WORDS", ldpc_bch_words(code->outer));
    ldpc_kernel_define(kernel, "COUNTED_IN_ORDER",
                       wiring->counted_columns[wiring->counted - 1] == wiring->counted - 1);
    share_table(kernel, TABLE_CONSTANTS, (const uint32_t *)&request->plan->constants,
                sizeof(kernelConstants) / sizeof(uint32_t));
    share_table(kernel, TABLE_ROW_START, code->mother.h.row_start, code->mother.h.rows + 1);
    share_table(kernel, TABLE_ROW_COLUMNS, code->mother.h.row_columns, code->mother.h.edges);
    share_table(kernel, TABLE_POSITION_COLUMN, wiring->position_column, code->transmission.sent);
    share_table(kernel, TABLE_POSITION_REPEAT, wiring->position_repeat, code->transmission.sent);
    share_table(kernel, TABLE_PUNCTURED, wiring->punctured_columns, wiring->punctured);
    share_table(kernel, TABLE_SHORTENED, code->transmission.shortened_columns,
                code->transmission.shortened);
    share_table(kernel, TABLE_COUNTED, wiring->counted_columns, wiring->counted);
    plan_code_blocks(kernel, request->plan);
    share_table(kernel, TABLE_EDGE_DATA, wiring->edge_data, wiring->edge_data_words);
    plan_link(kernel, request);
}

void ldpc_plan_encoder(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request)
{
    const ldpc_code *code = request->plan->code;
    const ldpc_encoder *encoder = request->wiring->encoder;
    const size_t bytes = encoder->words * sizeof(uint32_t);
    const size_t room = ldpc_shared_bytes_per_block(request->gpu, ENCODER_THREADS, 2);
    const uint32_t steps = encoder->level_start[encoder->levels];
    kernel->encoder_groups = 4 * bytes <= room ? 4 : 1;
    kernel->encoder_shared_bytes = bytes <= room ? kernel->encoder_groups * (uint32_t)bytes : 0;
    ldpc_kernel_define(kernel, "ENCODER_GROUPS", kernel->encoder_groups);
    ldpc_kernel_define(kernel, "ENCODER_SHARED", kernel->encoder_shared_bytes > 0);
    ldpc_kernel_define(kernel, "INFO_BITS", code->k);
    ldpc_kernel_define(kernel, "LEVELS", encoder->levels);
    ldpc_kernel_define(kernel, "CORE_LEVEL", encoder->core_level);
    ldpc_kernel_define(kernel, "CORE_OUTPUTS", encoder->core_outputs);
    ldpc_kernel_define(kernel, "CORE_INPUTS", encoder->core_inputs);
    ldpc_kernel_define(kernel, "CORE_STRIDE", encoder->core_stride);
    const ldpc_bit_matrix outer = code->outer ? code->outer->parity : (ldpc_bit_matrix){0};
    ldpc_kernel_define(kernel, "OUTER_PARITY_BITS", outer.rows);
    ldpc_kernel_define(kernel, "FIRST_INFO_COLUMN", code->info_columns[0]);
    share_table(kernel, TABLE_OUTER_BITS, outer.bits, (size_t)outer.rows * outer.stride);
    share_table(kernel, TABLE_INFO_COLUMNS, code->info_columns, code->k + outer.rows);
    share_table(kernel, TABLE_LEVEL_START, encoder->level_start, encoder->levels + 1);
    share_table(kernel, TABLE_STEP_TARGET, encoder->step_target, steps);
    share_table(kernel, TABLE_STEP_START, encoder->step_start, steps + 1);
    share_table(kernel, TABLE_STEP_SOURCES, encoder->step_sources, encoder->step_start[steps]);
    share_table(kernel, TABLE_CORE_TARGET, encoder->core_target, encoder->core_outputs);
    share_table(kernel, TABLE_CORE_BITS, encoder->core_bits,
                (size_t)encoder->core_outputs * encoder->core_stride);
    ldpc_text_add(&kernel->source, "#include \"gpu/encode.h\"\n");
}
