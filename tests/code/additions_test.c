#include "code/encoder/additions.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { ROWS = 300 };

static void add_one_by_one(const ldpc_additions *a, const ldpc_slice *before, ldpc_slice *after)
{
    memcpy(after, before, ROWS * sizeof *after);
    for (uint32_t i = 0; i < a->count; i++)
        for (uint32_t bit = 0, source = a->first_source; bit < LDPC_SOURCE_BITS; bit++) {
            if (a->selections[i / 8][bit / 8][i % 8] >> bit % 8 & 1)
                ldpc_slice_add(&after[a->targets[i]], &before[source]);
            source += a->mask[bit / 8] >> bit % 8 & 1;
        }
}

/* The targets are in no order and overlap the sources. The entries past `count` are not zero. */
static void choose_additions(ldpc_additions *a, uint32_t spacing, uint64_t *state)
{
    memset(a->mask, 0, sizeof a->mask);
    for (uint32_t bit = 0; bit < LDPC_SOURCE_BITS; bit++)
        if (test_random(state) % spacing == 0)
            a->mask[bit / 8] |= (uint8_t)(1 << bit % 8);
    a->first_source = (uint32_t)(test_random(state) % (ROWS - LDPC_SOURCE_BITS + 1));
    for (uint32_t i = 0; i < ROWS; i++) {
        a->targets[i] = i * 7 % ROWS;
        for (uint32_t byte = 0; byte < LDPC_SOURCE_BYTES; byte++)
            a->selections[i / 8][byte][i % 8] = (uint8_t)test_random(state) & a->mask[byte];
    }
}

static void check_adder(ldpc_adder *add)
{
    static const uint32_t counts[] = {0, 1, 7, 8, 9, 255, ROWS};
    uint32_t targets[ROWS];
    uint8_t selections[ROWS / 8 + 1][LDPC_SOURCE_BYTES][8] = {0};
    ldpc_slice strip[ROWS], expected[ROWS];
    ldpc_additions a = {.targets = targets, .selections = selections};
    REQUIRE(a.tables = aligned_alloc(sizeof(ldpc_slice), LDPC_SOURCE_BYTES * sizeof *a.tables));
    memset(a.tables, 0x5a, LDPC_SOURCE_BYTES * sizeof *a.tables);
    uint64_t state = 1;
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        for (uint32_t spacing = 1; spacing <= 64; spacing *= spacing + 1) {
            for (uint32_t word = 0; word < 8 * ROWS; word++)
                strip[word / 8].words[word % 8] = test_random(&state);
            choose_additions(&a, spacing, &state);
            a.count = counts[i];
            add_one_by_one(&a, strip, expected);
            add(&a, strip);
            uint32_t differences = 0;
            for (uint32_t row = 0; row < ROWS; row++)
                differences += memcmp(strip[row].words, expected[row].words, sizeof *strip) != 0;
            CU_ASSERT_EQUAL(differences, 0);
        }
    free(a.tables);
}

TEST(additions, tables_add_the_selected_rows)
{
    check_adder(ldpc_add_by_tables);
}

TEST(additions, gfni_adds_the_selected_rows)
{
    if (ldpc_fastest_adder() == ldpc_add_by_tables)
        SKIP("this processor lacks AVX-512 or GFNI");
    check_adder(ldpc_fastest_adder());
}
