/* Other machines, described by files under a scratch root. */
#include "bench/harness/base/clock.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/process.h"
#include "bench/harness/base/system.h"
#include "bench/harness/profile/loops.h"
#include "tests/unit.h"

#include <linux/perf_event.h>

static char root[] = "/tmp/gridbench-test-XXXXXX";

static void put(const char *folder, const char *name, const char *text) {
    make_folders(arena_printf("%s/%s", root, folder));
    write_text_file(arena_printf("%s/%s/%s", root, folder, name), text);
}

TEST(cores_come_before_their_siblings_even_past_1024_cpus) {
    put("sys/devices/system/cpu/cpu0/topology", "thread_siblings_list", "0-1\n");
    put("sys/devices/system/cpu/cpu1/topology", "thread_siblings_list", "0-1\n");
    put("sys/devices/system/cpu/cpu2000/topology", "thread_siblings_list", "2000,2001\n");
    put("sys/devices/system/cpu/cpu2001/topology", "thread_siblings_list", "2000,2001\n");
    int32_t ids[] = {0, 1, 2000, 2001};
    const int32_t ordered[] = {0, 2000, 1, 2001};
    order_by_core(root, &(CpuList){ids, 4});
    assert_memory_equal(ids, ordered, sizeof ids);
}

TEST(the_tightest_quota_counts) {
    assert_int_equal(cpu_quota(root), INT32_MAX);
    put("proc/self", "cgroup", "0::/outer/inner\n");
    put("sys/fs/cgroup/outer/inner", "cpu.max", "max 100000\n");
    put("sys/fs/cgroup/outer", "cpu.max", "250000 100000\n");
    assert_int_equal(cpu_quota(root), 3);
    put("proc/self", "cgroup", "5:cpuset:/outer\n4:cpu,cpuacct:/job\n");
    put("sys/fs/cgroup/cpu/job", "cpu.cfs_quota_us", "50000\n");
    put("sys/fs/cgroup/cpu/job", "cpu.cfs_period_us", "100000\n");
    assert_int_equal(cpu_quota(root), 1);
    put("proc/self", "cgroup", "5:cpuset:/outer\n4:cpuacct,cpu:/job\n");
    assert_int_equal(cpu_quota(root), 1);
}

TEST(caches_and_arm_cores_are_named) {
    put("sys/devices/system/cpu/cpu0/cache/index3", "type", "Unified\n");
    put("sys/devices/system/cpu/cpu0/cache/index3", "level", "3\n");
    put("sys/devices/system/cpu/cpu0/cache/index3", "size", "32768K\n");
    Cache caches[MOST_CACHES];
    assert_int_equal(list_caches(root, caches), 1);
    assert_int_equal(caches[0].bytes, 32 << 20);
    put("proc", "cpuinfo", "CPU implementer\t: 0x41\nCPU part\t: 0xd0c\n");
    char *const model = cpu_model(root);
    assert_string_equal(model, "Arm Neoverse N1");
}

TEST(children_are_found_where_the_kernel_keeps_no_list) {
    put("proc/41", "stat", "41 (a) S 9 (b) R 40 41 41");
    put("proc/42", "stat", "42 (c) S 41 42 42");
    pid_t children[4];
    assert_int_equal(list_children(root, 40, 40, children, 4), 1);
    assert_int_equal(children[0], 41);
    put("proc/40/task/40", "children", "7 8 ");
    assert_int_equal(list_children(root, 40, 40, children, 4), 2);
}

TEST(a_core_after_zen_4_is_modelled_as_a_zen) {
    put("proc", "cpuinfo", "vendor_id\t: AuthenticAMD\ncpu family\t: 26\n");
    assert_string_equal(core_model(root), "znver3");
    put("proc", "cpuinfo", "vendor_id\t: AuthenticAMD\ncpu family\t: 23\n");
    assert_string_equal(core_model(root), "native");
    put("proc", "cpuinfo", "CPU implementer\t: 0x41\n");
    assert_string_equal(core_model(root), "native");
}

/* Scaled totals would be 4,000 and then 2,200. */
TEST(a_multiplexed_count_never_falls) {
    assert_near(events_between((CounterReading){1000, 40, 10}, (CounterReading){1100, 60, 30}), 100,
                0);
    assert_true(
        isnan(events_between((CounterReading){1000, 40, 10}, (CounterReading){1000, 60, 10})));
    assert_true(
        isnan(events_between((CounterReading){1000, 40, 10}, (CounterReading){1100, 60, 11})));
}

/* Virtual machines have no hardware counters, so a software event stands in for one. */
TEST(an_open_counter_counts) {
    Counters counters = {
        {open_event(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK), -1, -1, -1, -1}};
    if (counters.descriptors[CYCLES] < 0) {
        skip();
    }
    CounterReading before[COUNTER_COUNT], after[COUNTER_COUNT];
    counters_read(&counters, before);
    for (const double start = cpu_seconds(); cpu_seconds() < start + 0.002;) {
    }
    counters_read(&counters, after);
    assert_true(events_between(before[CYCLES], after[CYCLES]) > 0);
    assert_true(isnan(events_between(before[INSTRUCTIONS], after[INSTRUCTIONS])));
    counters_close(&counters);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cores_come_before_their_siblings_even_past_1024_cpus),
        cmocka_unit_test(the_tightest_quota_counts),
        cmocka_unit_test(caches_and_arm_cores_are_named),
        cmocka_unit_test(children_are_found_where_the_kernel_keeps_no_list),
        cmocka_unit_test(a_core_after_zen_4_is_modelled_as_a_zen),
        cmocka_unit_test(a_multiplexed_count_never_falls),
        cmocka_unit_test(an_open_counter_counts)};
    adopt_orphans();
    const int failed = !mkdtemp(root) || cmocka_run_group_tests(tests, NULL, NULL);
    return !run_tool(&(Process){COMMAND("rm", "-r", root)}, "coreutils") || failed;
}
