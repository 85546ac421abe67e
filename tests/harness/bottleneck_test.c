/* The rules of `profile`, on figures recorded from examples/bottlenecks and the ladders. */
#include "bench/harness/base/process.h"
#include "bench/harness/profile/bottleneck.h"
#include "tests/unit.h"

static const struct {
    const char *expected;
    Evidence call;
} recorded[] = {
    /* On an AMD Zen 4. The last of latency and of throughput are signpath's rolling and
     * rectangle's simd. */
    {"latency-bound", {24603, 24597, 2, 257, 257, 24747, 8199, 128, 0.03, NAN, 4099}},
    {"latency-bound", {24359, 49179, 3, 257, 257, 24769, 8201, 128, 0.03, NAN, 4098}},
    {"latency-bound", {24833, 49179, 1482, 257, 257, 24769, 8201, 128, 0.03, NAN, 4098}},
    {"latency-bound",
     {7352683, 22014648, 1043, 78414, 78414, 6049883, 3704883, 614, 0.04, NAN, 1000666}},
    {"throughput-bound", {8366, 45083, 3, 257, 257, 11048, 9430, 128, 0.05, NAN, 4098}},
    {"throughput-bound", {18216, 61469, 2, 257, 257, 16578, 16394, 128, 0.03, NAN, 4098}},
    {"throughput-bound", {7839, 32790, 1414, 257, 257, 5639, 5332, 128, 0.07, NAN, 4099}},
    {"throughput-bound", {777563, 2422850, 6822, 57, 33, 612948, 459632, INFINITY, 0, 0.3, 50476}},
    {"bound by branches",
     {3870821, 2097183, 131271, 16391, 16391, 360458, 340798, 128, 0.03, NAN, 262148}},
    {"bound by branches",
     {6638078, 2883566, 262283, 16391, 16391, 536086, 524290, 128, 0.01, NAN, 262142}},
    {"pointer chase",
     {133720684, 786458, 11, 262032, 258172, 1314661, 262153, 8, 0.05, NAN, 262153}},
    {"stream",
     {7962217, 12582955, 11, 1048583, 1048583, 2165324, 2097166, 64, 0.88, NAN, 1048580, 1048583}},
    {"scattered",
     {38740668, 7340063, 11, 2096350, 2072199, 1289759, 1258302, 8, 0.16, NAN, 1048580}},
    /* Divisions in a chain and side by side, and a slower chain beside divisions. */
    {"division waits",
     {44223, 36885, 3, 257, 1, 77995, 69639, 128, 0, NAN, 4098, 1, false, 24740, true}},
    {"divider", {24834, 36884, 3, 257, 1, 54381, 53255, 128, 0, NAN, 4098, 1, false, 7045}},
    {"latency-bound", {96624, 45101, 2, 257, 1, 98421, 53263, 128, 0, NAN, 4100, 1, false, 98427}},
    /* A chain through the stack, which this CPU runs faster than its model does. */
    {"latency-bound", {16821, 32790, 3, 257, 1, 41029, 5332, 384, 0, NAN, 4099, 1}},
    /* The learnable branch beside a chain, without llvm-mca: simulated mispredicts prove nothing.
     */
    {"unknown", {24833, 49179, 1482, 257, 257, NAN, NAN, 128, 0.03, NAN, 0}},
    /* On a Zen 1, whose vector width llvm-mca mistakes, and then where it is right. */
    {"unknown", {17600, 26000, 3, 10, 1, 8100, 8000, 5000, 0, NAN, 1000}},
    {"latency-bound", {8500, 22000, 1, 78, 78, 7000, 5800, 614, 0.04, NAN, 1000}},
    {"unknown", {1000, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, 0}},
};

TEST(each_recorded_loop_gets_its_name) {
    for (size_t index = 0; index < sizeof recorded / sizeof *recorded; index++) {
        const char *const sentence = find_bottleneck(&recorded[index].call).sentence;
        if (!strstr(sentence, recorded[index].expected)) {
            fail_msg("loop %zu is %s, but: %s", index, recorded[index].expected, sentence);
        }
    }
}

#ifdef __x86_64__
static double cycles_of(Names path, const char *for_division) {
    return predict_loop(&(Loop){.path = path, .costs = {(double)path.count}}, for_division).cycles;
}

/* Each chain holds two multiplications, which take at least 6 cycles on any x86 core. */
TEST(the_model_finds_chains_through_copies_the_stack_and_divisions) {
    assert_true(cycles_of(COMMAND("mov    (%rdi),%eax", "imul   %ecx,%eax", "imul   %eax,%eax",
                                  "mov    %eax,%ecx"),
                          NULL) >= 6);
    assert_true(cycles_of(COMMAND("mov    -0x8(%rsp),%rax", "imul   %rax,%rax", "imul   %rax,%rax",
                                  "mov    %rax,-0x8(%rsp)"),
                          NULL) >= 6);
    const char *const multiply = "imul %rax,%rax\n";
    assert_true(
        cycles_of(COMMAND("mov    (%rdi),%eax", "div    %ecx", "mov    %edx,%ecx"), multiply) >= 6);
    assert_true(
        cycles_of(COMMAND("mov    (%rdi),%eax", "div    %ecx", "add    %edx,%esi"), multiply) < 6);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
#ifdef __x86_64__
        cmocka_unit_test(the_model_finds_chains_through_copies_the_stack_and_divisions),
#endif
        cmocka_unit_test(each_recorded_loop_gets_its_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
