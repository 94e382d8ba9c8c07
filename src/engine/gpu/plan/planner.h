/* The planners of a kernel's parts, which kernel_plan.c calls, and the helpers that they share. */
#ifndef LDPC_ENGINE_GPU_PLAN_PLANNER_H
#define LDPC_ENGINE_GPU_PLAN_PLANNER_H

#include "engine/gpu/plan/kernel_plan.h"

/* A decoder's planner is called once the bundle size is chosen. It sets the launch shape, and adds
 * its kernel's tables and macros. If the code does not fit the kernel, it returns LDPC_UNAVAILABLE
 * without a message, and leaves the source and the tables unchanged. */
typedef ldpc_status ldpc_decoder_planner(ldpc_kernel_plan *kernel,
                                         const ldpc_kernel_request *request, ldpc_error *error);
ldpc_decoder_planner ldpc_plan_circulant, ldpc_plan_table, ldpc_plan_general;

/* Adds TABLE_GRAPH, and the macros that describe it. */
ldpc_status ldpc_plan_graph(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request,
                            ldpc_error *error);

/* Sets kernel->sliced if the bit-sliced kernel applies. The decoder must be planned already. */
ldpc_status ldpc_plan_sliced(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request,
                             ldpc_error *error);

/* These plan how frames are transmitted and counted, and the kernel that encodes them. */
void ldpc_plan_frames(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request);
void ldpc_plan_encoder(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request);

/* Adds the kernels of ordered statistics decoding, if the plan uses it and a GPU can run it. */
ldpc_status ldpc_plan_osd(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request,
                          ldpc_error *error);

/* Appends "#define name value" to the kernel's source. */
void ldpc_kernel_define(ldpc_kernel_plan *kernel, const char *name, size_t value);

/* Estimates the registers that a thread needs to update a row of this `degree`, not counting the
 * values that it keeps between rows. */
uint32_t ldpc_row_registers(const ldpc_kernel_plan *kernel, const ldpc_kernel_request *request,
                            uint32_t degree);

static inline uint32_t least(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

#endif
