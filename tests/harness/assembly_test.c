/* What is read from a compiler's assembly. */
#include "bench/app/submissions/build/assembly.h"

#include "tests/unit.h"

static const char *label(const char *assembly) {
    Symbols symbols = no_symbols();
    add_symbols(&symbols, assembly);
    return instruction_set_of(&symbols);
}

TEST(the_instruction_set_is_that_of_the_instructions_and_not_of_the_registers) {
    assert_string_equal(label("\tpaddq\t%xmm1, %xmm0\n\tcall\tvisit\n\t.string \"%zmm0\"\n"),
                        "baseline");
    assert_string_equal(label("\tvpaddq\t%xmm1, %xmm0, %xmm0\n"), "avx2");
    assert_string_equal(label("\tvaddss\t%xmm1, %xmm0, %xmm0\n"), "avx2");
    assert_string_equal(label("\tvpminsd\t%ymm1, %ymm0, %ymm0 # not %zmm0\n"), "avx2");
    assert_string_equal(label("\tvpminsq\t%ymm1, %ymm0, %ymm0\n"), "avx512");
    assert_string_equal(label("\tvpaddq\t%ymm17, %ymm0, %ymm0\n"), "avx512");
    assert_string_equal(label("\tvpaddq\t%xmm1, %xmm0, %xmm0{%k1}\n"), "avx512");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_instruction_set_is_that_of_the_instructions_and_not_of_the_registers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
