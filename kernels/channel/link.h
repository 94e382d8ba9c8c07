/* Sends a frame over any link. Symbols map to random draws in the way that positions do in
 * random.h. Bit b of symbol s is at position s * bits + b of the frame.
 *
 * Before including this file, an engine defines the type linkPort and two functions of a port, a
 * symbol and a bit:
 *   port_sign      returns the bit to send, as a float's sign bit; 0 past the frame's end
 *   port_receive   takes the bit's LLR, and a flag that is 1 for a channel bit error */
#ifndef KERNELS_CHANNEL_LINK_H
#define KERNELS_CHANNEL_LINK_H

#include "channel/demapper.h"
#include "channel/discrete.h"
#include "channel/fading.h"

KERNEL_FN void send_bits(const linkFrame *frame, linkPort *port, uint32_t draw)
{
    const channelJob *channel = &frame->job->channel;
    const randomWords chances = frame_draw(frame, STREAM_NOISE, items_from(draw));
    UNROLL
    for (uint32_t word = 0; word < 4; word++) {
        const uint32_t symbol = position_of(draw, word);
        const wordVec hit = is_hit(channel, chances.word[word]);
        const wordVec sign = port_sign(port, symbol, 0);
        port_receive(port, symbol, 0, discrete_llr(frame->shape.channel, channel, sign, hit), hit);
    }
}

/* A measured channel finds each bit's output level by binary search. An LLR of 0 counts as a
 * channel bit error, as on a BEC. */
KERNEL_FN void send_levels(const linkFrame *frame, linkPort *port, uint32_t draw)
{
    const levelConstants *levels = &frame->job->constants->levels;
    const uint32_t size = levels->size;
    const randomWords chances = frame_draw(frame, STREAM_NOISE, items_from(draw));
    UNROLL
    for (uint32_t word = 0; word < 4; word++) {
        const uint32_t symbol = position_of(draw, word);
        const wordVec sign = port_sign(port, symbol, 0);
        wordVec entry = ((sign >> 31) + 2 * frame->job->channel.table) * size;
        NO_UNROLL
        for (uint32_t step = size / 2; step > 0; step /= 2) {
            const wordVec bound = words_gather(levels->bound, entry + step);
            const wordVec below = ((chances.word[word] >> 1) - bound) >> 31;
            entry += (below - 1) & step;
        }
        const realVec llr = constants_gather(levels->llr, entry);
        const wordVec agreement = real_bits(llr) ^ sign;
        port_receive(port, symbol, 0, llr, (agreement | (agreement - 1)) >> 31);
    }
}

/* The bits of a symbol that are demapped together: all bits, or every second bit for a QAM axis. */
typedef struct {
    uint32_t first, stride, count;
} bitGroup;

KERNEL_FN wordVec label_of(const linkPort *port, uint32_t symbol, bitGroup group)
{
    wordVec label = word_splat(0);
    UNROLL
    for (uint32_t i = 0; i < group.count; i++)
        label = label << 1 | port_sign(port, symbol, group.first + i * group.stride) >> 31;
    return label;
}

/* The transmitted label is `label` XOR `scrambler`. The receiver descrambles the LLRs. */
KERNEL_FN void send_symbol(const linkFrame *frame, linkPort *port, uint32_t symbol, bitGroup group,
                           wordVec label, wordVec scrambler, complexVec noise)
{
    const channelConstants *points = &frame->job->constants->channel;
    realVec amplitude = real_splat(frame->job->channel.amplitude);
    if (frame->shape.antennas)
        amplitude *= fading_amplitude(frame, symbol);
    label ^= scrambler;
    receivedPoint r = {points, group.count, frame->shape.axes == 0, amplitude, noise.re, noise.im};
    r.in_phase = real_fma(amplitude, constants_gather(points->in_phase, label), noise.re);
    if (r.has_quadrature)
        r.quadrature = real_fma(amplitude, constants_gather(points->quadrature, label), noise.im);

    realVec llrs[MAX_SYMBOL_BITS];
    demap(llrs, &r, frame->shape.max_log);
    UNROLL
    for (uint32_t bit = 0; bit < group.count; bit++) {
        const wordVec llr = real_bits(llrs[bit]);
        port_receive(port, symbol, group.first + (group.count - 1 - bit) * group.stride,
                     real_from_bits(llr ^ scrambler >> bit << 31), (llr >> 31 ^ label >> bit) & 1);
    }
}

KERNEL_FN void send_symbols(const linkFrame *frame, linkPort *port, uint32_t draw, bitGroup group)
{
    const wordVec draws = items_from(draw);
    wordVec labels[4];
    UNROLL
    for (uint32_t word = 0; word < 4; word++)
        labels[word] = label_of(port, position_of(draw, word), group);
    const noiseSamples noise =
        gaussian(frame_draw(frame, group.first ? STREAM_QUADRATURE : STREAM_NOISE, draws));
    const noiseSamples quadrature =
        frame->shape.axes ? noise : gaussian(frame_draw(frame, STREAM_QUADRATURE, draws));
    randomWords scrambler = {{word_splat(0), word_splat(0), word_splat(0), word_splat(0)}};
    if (frame->shape.scrambled)
        scrambler = frame_draw(frame, STREAM_SCRAMBLER, draws);
    UNROLL
    for (uint32_t word = 0; word < 4; word++) {
        const complexVec n = {noise.sample[word], quadrature.sample[word]};
        send_symbol(frame, port, position_of(draw, word), group, labels[word],
                    scrambler.word[word] >> group.first * group.count & ((1U << group.count) - 1),
                    n);
    }
}

/* With fading, the gains must already be in the frame's scratch memory. */
KERNEL_FN void send_over_channel(const linkFrame *frame, linkPort *port, uint32_t symbols)
{
    const linkShape shape = frame->shape;
    if (shape.channel == CHANNEL_BSC || shape.channel == CHANNEL_BEC) {
        FOR_EACH_ITEM (draw, draws_for(symbols))
            send_bits(frame, port, draw);
        return;
    }
    if (shape.channel == CHANNEL_TABLE) {
        FOR_EACH_ITEM (draw, draws_for(symbols))
            send_levels(frame, port, draw);
        return;
    }
    const uint32_t groups = shape.axes ? shape.axes : 1;
    NO_UNROLL
    for (uint32_t first = 0; first < groups; first++) {
        const bitGroup group = {first, groups, shape.bits / groups};
        FOR_EACH_ITEM (draw, draws_for(symbols))
            send_symbols(frame, port, draw, group);
    }
}

KERNEL_FN void send_frame(const linkFrame *frame, linkPort *port)
{
    if (frame->shape.antennas)
        make_gains(frame);
    send_over_channel(frame, port, frame->shape.symbols);
}

#endif
