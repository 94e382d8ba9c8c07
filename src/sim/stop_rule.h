/* When a point ends. Frame errors are looked at only between blocks of frames, whose edges are
 * fixed, so the place where a point ends depends on its frames' outcomes alone. */
#ifndef LDPC_SIM_STOP_RULE_H
#define LDPC_SIM_STOP_RULE_H

#include "ldpcsim/point.h"
#include "sim/tally.h"

/* Messages are encoded this many frames at a time. */
enum { LDPC_FRAME_GROUP = 32 };

typedef struct {
    uint64_t frame_errors; /* UINT64_MAX: any number */
    uint64_t max_frames;   /* at most LDPC_MAX_FRAMES */
    double max_seconds;    /* may be infinite */
} ldpc_stop_rule;

/* Block j begins at frame 32 (j + floor(j^2 / 16)). Near frame N a block has about sqrt(8 N)
 * frames: few are simulated past the last error wanted, yet blocks cost nothing to keep. */
uint64_t ldpc_block_start(uint64_t block);

uint64_t ldpc_block_of(uint64_t frame);

/* The first block edge at or after `frames`. */
uint64_t ldpc_block_round_up(uint64_t frames);

/* What the counts alone say of a tally that begins at frame 0. */
ldpc_ending ldpc_stop_verdict(const ldpc_stop_rule *rule, const ldpc_tally *tally);

/* A guess at how many frames the point will have, given the errors seen in some of them. */
uint64_t ldpc_stop_forecast(const ldpc_stop_rule *rule, uint64_t frames, uint64_t frame_errors);

#endif
