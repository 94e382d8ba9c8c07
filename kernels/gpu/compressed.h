/* Compresses the messages of a min-sum check without loss. They all have the same magnitude, except
 * that one may be larger. The first word holds the smaller magnitude, and the second the bits in
 * which the larger differs. Each further word has two bits for each of eight edges: in every
 * sample, the top byte has their signs, and the next byte marks the larger magnitude. */
#ifndef KERNELS_GPU_COMPRESSED_H
#define KERNELS_GPU_COMPRESSED_H

#include "bundle_elt.h"
#include "gpu/launch.h"

/* Selectors for permute_bytes. The first turns the signs of two samples into their top two bytes.
 * The second fills each sample with the highest bit of its second byte. */
enum { SIGNS_TO_BYTES = 0xbf9d, MARK_TO_MASK = SAMPLE_WIDTH == 16 ? 0xaa88 : 0xaaaa };

/* `count` is at least 2. The smaller magnitudes cancel in pairs, so XOR finds the difference. */
KERNEL_FN void compress_messages(bundleElt *words, const bundleElt *messages, int count)
{
    words[0] = bundle_minimum(bundle_magnitude(messages[0]), bundle_magnitude(messages[1]));
    UNROLL
    for (int s = 0; s < SLOTS_PER_ELT; s++) {
        const uint32_t smaller = words[0].slot[s];
        uint32_t difference = count % 2 ? smaller : 0;
        UNROLL
        for (int i = 0; i < count; i++) {
            const uint32_t message = messages[i].slot[s];
            const uint32_t bytes = permute_bytes(
                message, slot_subtract(smaller, slot_magnitude(message)), SIGNS_TO_BYTES);
            uint32_t *bits = &words[2 + i / COMPRESSED_EDGES].slot[s];
            *bits =
                (i % COMPRESSED_EDGES ? *bits : 0) | (bytes & 0x80808080U >> i % COMPRESSED_EDGES);
            difference ^= message;
        }
        words[1].slot[s] = difference & ~SLOT_SIGNS;
    }
}

KERNEL_FN void expand_messages(bundleElt *messages, const bundleElt *words, int count)
{
    UNROLL
    for (int s = 0; s < SLOTS_PER_ELT; s++) {
        UNROLL
        for (int i = 0; i < count; i++) {
            const uint32_t bits = words[2 + i / COMPRESSED_EDGES].slot[s] << i % COMPRESSED_EDGES;
            const uint32_t marked = permute_bytes(bits, 0, MARK_TO_MASK);
            messages[i].slot[s] =
                (words[0].slot[s] ^ (words[1].slot[s] & marked)) | (bits & SLOT_SIGNS);
        }
    }
}

#endif
