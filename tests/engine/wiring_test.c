#include "code/code.h"
#include "engine/wiring.h"
#include "support/matrices.h"
#include "support/test.h"

#include <string.h>

/* Columns 0, 2, 5 and 6 have degree one. */
TEST(wiring, degree_one_columns_come_last_and_the_others_keep_their_order)
{
    static const uint32_t edges[] = {1, 3, 0, 2, 1, 4, 5, 3, 4, 6};
    static const uint32_t linked[] = {2, 2, 2, 0};
    ldpc_matrix h = test_matrix_from_text("1111000\n0100110\n0001100\n0000001");
    ldpc_code *code;
    ldpc_wiring wiring;
    ldpc_error error;
    REQUIRE_OK(ldpc_code_from_matrix(&code, "h", &h, NULL, &error));
    REQUIRE_OK(ldpc_wiring_build(&wiring, &(ldpc_plan){.code = code}, &error));
    REQUIRE(code->mother.h.edges == sizeof edges / sizeof *edges);
    CU_ASSERT(memcmp(wiring.edge_columns, edges, sizeof edges) == 0);
    CU_ASSERT(memcmp(wiring.row_linked, linked, sizeof linked) == 0);
    CU_ASSERT(wiring.has_degree_one_columns && wiring.max_degree == 4);
    ldpc_wiring_free(&wiring);
    ldpc_code_free(code);
}
