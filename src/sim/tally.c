#include "sim/tally.h"

#include "decoder/plan.h"
#include "util/error.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static_assert(LDPC_MAX_DIMENSION < 1 << 22 && LDPC_MAX_ITERATIONS < 1 << 15,
              "the fields of an outcome are too narrow");
static_assert(LDPC_COUNTERS <= 64, "the mask of unknown counters is too narrow");

enum { OVER_ALL, OVER_FAILED, OVER_RESENT };

#define COUNTER_INFO(name, column, type, need, ...)                                                \
    {column, LDPC_NEED_##need, offsetof(ldpc_tally, name), sizeof(type)},
const ldpc_counter_info ldpc_counters[LDPC_COUNTERS] = {OUTCOME_COUNTERS(COUNTER_INFO)};

ldpc_uint128 ldpc_tally_get(const ldpc_tally *tally, ldpc_counter counter)
{
    const void *field = (const char *)tally + ldpc_counters[counter].offset;
    return ldpc_counters[counter].size == sizeof(uint64_t) ? *(const uint64_t *)field
                                                           : *(const ldpc_uint128 *)field;
}

void ldpc_tally_set(ldpc_tally *tally, ldpc_counter counter, ldpc_uint128 value)
{
    void *field = (char *)tally + ldpc_counters[counter].offset;
    if (ldpc_counters[counter].size == sizeof(uint64_t))
        *(uint64_t *)field = (uint64_t)value;
    else
        *(ldpc_uint128 *)field = value;
}

static void add_counters(ldpc_tally *tally, const ldpc_tally *more)
{
    tally->unknown |= more->unknown;
    for (ldpc_counter i = 0; i < LDPC_COUNTERS; i++) {
        const ldpc_uint128 sum = ldpc_tally_get(tally, i) + ldpc_tally_get(more, i);
        ldpc_tally_set(tally, i, tally->unknown >> i & 1 ? 0 : sum);
    }
}

static bool lengthen(uint64_t **histogram, size_t bins, size_t new_bins)
{
    uint64_t *longer = realloc(*histogram, new_bins * sizeof *longer);
    if (!longer)
        return false;
    memset(longer + bins, 0, (new_bins - bins) * sizeof *longer);
    *histogram = longer;
    return true;
}

bool ldpc_tally_widen(ldpc_tally *tally, size_t bins)
{
    if (bins <= tally->bins)
        return true;
    if (!lengthen(&tally->histogram, tally->bins, bins) ||
        !lengthen(&tally->failed_histogram, tally->bins, bins))
        return false;
    tally->bins = bins;
    return true;
}

/* Makes room for `more` failed frames, up to LDPC_MAX_FAILED_FRAMES in all. Returns the new length
 * of the list, or SIZE_MAX if memory ran out. */
static size_t reserve_failed(ldpc_tally *tally, uint64_t more)
{
    const size_t room = LDPC_MAX_FAILED_FRAMES - tally->failed_count;
    const size_t length = tally->failed_count + (more < room ? (size_t)more : room);
    if (length == tally->failed_count)
        return length;
    uint64_t *frames = realloc(tally->failed_frames, length * sizeof *frames);
    if (!frames)
        return SIZE_MAX;
    tally->failed_frames = frames;
    return length;
}

static bool list_failed(ldpc_tally *tally, uint64_t first, const frameOutcome *outcomes,
                        uint64_t failures)
{
    const size_t length = reserve_failed(tally, failures);
    if (length == SIZE_MAX)
        return false;
    for (size_t i = 0, listed = tally->failed_count; listed < length; i++) {
        tally->failed_frames[listed] = first + i;
        listed += outcome_bit_errors(outcomes[i]) > 0;
    }
    tally->failed_count = length;
    return true;
}

/* Adds one frame to the counters that are sums over this kind of frames. */
KERNEL_FN void count_frame(ldpc_tally *sums, frameOutcome outcome, int over)
{
#define ADD_VALUE(name, column, type, need, frames, value)                                         \
    sums->name += over == OVER_##frames ? (value) : 0;
    OUTCOME_COUNTERS(ADD_VALUE)
}

enum { BATCH = 256, FEW_BITS = 128 };

/* Counts at most BATCH frames. A GPU sends up to 4e8 frames per second through this loop, so it has
 * no branch on whether a frame failed, and its sums are local so that they can stay in registers.
 * Failed frames with few wrong bits are counted in `few`, by that number. */
static bool count_batch(ldpc_tally *tally, const frameOutcome *outcomes, size_t count,
                        uint64_t *few)
{
    ldpc_tally sums = {0};
    frameOutcome failed[BATCH];
    size_t failures = 0;
    for (const frameOutcome *outcome = outcomes; outcome < outcomes + count; outcome++) {
        const frameOutcome value = failed[failures] = *outcome;
        const size_t iterations = outcome_iterations(value);
        if (iterations >= tally->bins && !ldpc_tally_widen(tally, iterations + 1))
            return false;
        tally->histogram[iterations]++;
        failures += outcome_bit_errors(value) > 0;
        count_frame(&sums, value, OVER_ALL);
        if (outcome_retransmissions(value))
            count_frame(&sums, value, OVER_RESENT);
    }
    for (size_t i = 0; i < failures; i++) {
        const uint32_t bits = outcome_bit_errors(failed[i]);
        tally->failed_histogram[outcome_iterations(failed[i])]++;
        count_frame(&sums, failed[i], OVER_FAILED);
        if (bits < FEW_BITS)
            few[bits]++;
        else if (!ldpc_wrong_bits_add(&tally->wrong_bits, (ldpc_wrong_bits_bin){bits, 1}))
            return false;
    }
#define ADD_SUM(name, ...) tally->name += sums.name;
    OUTCOME_COUNTERS(ADD_SUM)
    return true;
}

ldpc_status ldpc_tally_count(ldpc_tally *tally, uint64_t first, const frameOutcome *outcomes,
                             size_t count, ldpc_error *error)
{
    const uint64_t earlier_errors = tally->frame_errors;
    uint64_t few[FEW_BITS] = {0};
    for (size_t done = 0; done < count; done += BATCH)
        if (!count_batch(tally, outcomes + done, count - done < BATCH ? count - done : BATCH, few))
            return LDPC_FAIL_MEMORY(error);
    const uint64_t errors = tally->frame_errors - earlier_errors;
    for (uint32_t bits = 1; errors > 0 && bits < FEW_BITS; bits++)
        if (few[bits] &&
            !ldpc_wrong_bits_add(&tally->wrong_bits, (ldpc_wrong_bits_bin){bits, few[bits]}))
            return LDPC_FAIL_MEMORY(error);
    return list_failed(tally, first, outcomes, errors) ? LDPC_OK : LDPC_FAIL_MEMORY(error);
}

/* Merges the two sorted lists of failed frames in place, keeping the lowest `length`. */
static void merge_failed(ldpc_tally *tally, const ldpc_tally *more, size_t length)
{
    size_t old_left = tally->failed_count, new_left = more->failed_count;
    while (new_left > 0) {
        const bool old_is_higher =
            old_left > 0 && tally->failed_frames[old_left - 1] > more->failed_frames[new_left - 1];
        const uint64_t frame =
            old_is_higher ? tally->failed_frames[--old_left] : more->failed_frames[--new_left];
        if (old_left + new_left < length)
            tally->failed_frames[old_left + new_left] = frame;
    }
    tally->failed_count = length;
}

ldpc_status ldpc_tally_add(ldpc_tally *tally, const ldpc_tally *more, ldpc_error *error)
{
    const size_t length = reserve_failed(tally, more->failed_count);
    if (length == SIZE_MAX || !ldpc_tally_widen(tally, more->bins) ||
        !ldpc_wrong_bits_reserve(&tally->wrong_bits, more->wrong_bits.count))
        return LDPC_FAIL_MEMORY(error);
    merge_failed(tally, more, length);
    for (size_t bin = 0; bin < more->bins; bin++) {
        tally->histogram[bin] += more->histogram[bin];
        tally->failed_histogram[bin] += more->failed_histogram[bin];
    }
    for (size_t i = 0; i < more->wrong_bits.count; i++)
        ldpc_wrong_bits_add(&tally->wrong_bits, more->wrong_bits.bins[i]);
    add_counters(tally, more);
    return LDPC_OK;
}

bool ldpc_tally_knows_wrong_bits(const ldpc_tally *tally)
{
    ldpc_uint128 frames = 0, bits = 0, squares = 0;
    for (size_t i = 0; i < tally->wrong_bits.count; i++) {
        const ldpc_wrong_bits_bin bin = tally->wrong_bits.bins[i];
        frames += bin.frames;
        bits += (ldpc_uint128)bin.frames * bin.bits;
        squares += (ldpc_uint128)bin.frames * bin.bits * bin.bits;
    }
    return frames == tally->frame_errors && bits == tally->bit_errors &&
           squares == tally->squared_bit_errors;
}

static uLong add_to_checksum(uLong checksum, const uint64_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint64_t word = htole64(words[i]);
        checksum = crc32(checksum, (const Bytef *)&word, sizeof word);
    }
    return checksum;
}

static uLong add_counter_to_checksum(uLong checksum, const ldpc_tally *tally, ldpc_counter counter)
{
    const ldpc_uint128 value = ldpc_tally_get(tally, counter);
    const uint64_t words[] = {(uint64_t)value, (uint64_t)(value >> 64), counter};
    /* A counter that earlier releases lack is left out while it is 0, so that their checksums stay
     * valid. */
    if (ldpc_counters[counter].need == LDPC_NEED_NEVER)
        return add_to_checksum(checksum, words, value ? 3 : 0);
    return add_to_checksum(checksum, words, ldpc_counters[counter].size > sizeof *words ? 2 : 1);
}

uint32_t ldpc_tally_checksum(const ldpc_tally *tally)
{
    uLong checksum = 0;
    for (ldpc_counter i = 0; i < LDPC_COUNTERS; i++)
        if (i != LDPC_COUNTER_iterations) /* it follows from the histogram */
            checksum = add_counter_to_checksum(checksum, tally, i);
    for (size_t bin = 0; bin < tally->bins; bin++) {
        const uint64_t entry[] = {bin, tally->histogram[bin], tally->failed_histogram[bin]};
        if (tally->histogram[bin])
            checksum = add_to_checksum(checksum, entry, sizeof entry / sizeof *entry);
    }
    return (uint32_t)add_to_checksum(checksum, tally->failed_frames, tally->failed_count);
}

void ldpc_tally_free(ldpc_tally *tally)
{
    free(tally->histogram);
    free(tally->failed_histogram);
    free(tally->failed_frames);
    free(tally->wrong_bits.bins);
    *tally = (ldpc_tally){0};
}
