#include "support/program.h"
#include "support/test.h"

#include <string.h>

/* On a fresh machine, `make deps demo` plans the whole build before it installs the compiler. */
TEST(build, is_planned_alike_without_a_compiler)
{
    const test_output output = test_shell(
        "plan() { MAKEFLAGS= make -C \"$ROOT\" -n -B \"$@\" | grep -o '[a-z0-9_/]*\\.c$'; }\n"
        "plan >with; plan CC=no-such-compiler | diff with - >&2 && cat with");
    CHECK(output.status == 0 && strstr(output.out, "scalar_f32.c"), "%s", output.err);
}
