#include "code/code.h"
#include "support/codewords.h"
#include "support/test.h"

#include <string.h>

enum { LISTED_CODES = 282 };

/* With the outside list of codes, each must also match its line there. */
TEST(standards, every_code_is_as_listed_and_encodes)
{
    const char *list = test_data("standards.tsv") ? test_read(test_data("standards.tsv")) : NULL;
    ldpc_builtin builtin;
    uint32_t count = 0;
    for (; ldpc_builtin_at(&builtin, count); count++) {
        ldpc_code *code;
        ldpc_error error;
        REQUIRE_OK(ldpc_code_load(&code, builtin.name, NULL, NULL, &error));
        CHECK(code->h.columns == builtin.n && code->k == builtin.k && code->sent == builtin.sent,
              "%s is listed with other sizes", builtin.name);
        CHECK(code->info_columns[code->k - 1] == code->k - 1 || code->rank < code->h.rows,
              "%s: the information bits do not come first", builtin.name);
        test_check_codewords(code);
        if (list) {
            const char *line =
                strstr(list, test_format("\n%s\t%u\t%u\t", code->name, code->h.columns, code->k));
            REQUIRE(line);
            const char *rest = strstr(line, test_format("\t%u\t%u\t%s\t", code->h.rows,
                                                        code->h.edges, code->fingerprint));
            CHECK(rest && rest < strchr(line + 1, '\n'), "%s: %s", code->name, code->fingerprint);
        }
        ldpc_code_free(code);
    }
    CU_ASSERT_EQUAL(count, LISTED_CODES);
}
