/* Virtual machines have no hardware counters, so a software event stands in for one. */
#include "bench/harness/base/clock.h"
#include "bench/harness/measure/counters.h"
#include "tests/unit.h"

#include <linux/perf_event.h>

TEST(an_open_counter_counts_and_a_missing_one_is_unknown) {
    Counters counters = {{open_event(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK), -1, -1, -1}};
    const Counts before = counters_read(&counters);
    assert_true(isnan(before.values[INSTRUCTIONS]));
    if (counters.descriptors[CYCLES] < 0) {
        skip();
    }
    for (const double start = cpu_seconds(); cpu_seconds() < start + 0.002;) {
    }
    assert_true(counters_read(&counters).values[CYCLES] > before.values[CYCLES]);
    counters_close(&counters);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_open_counter_counts_and_a_missing_one_is_unknown)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
