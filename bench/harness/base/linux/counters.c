#include "bench/harness/base/system.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <math.h>
#include <sys/syscall.h>
#include <unistd.h>

int open_event(uint32_t type, uint64_t event) {
    struct perf_event_attr attributes = {
        .type = type,
        .size = sizeof attributes,
        .config = event,
        .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
        .inherit = 1,
        .exclude_kernel = 1,
        .exclude_hv = 1,
    };
    return (int)syscall(SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

int counters_open(Counters *counters) {
    static const uint64_t events[] = {PERF_COUNT_HW_CPU_CYCLES, PERF_COUNT_HW_INSTRUCTIONS,
                                      PERF_COUNT_HW_BRANCH_INSTRUCTIONS,
                                      PERF_COUNT_HW_BRANCH_MISSES, PERF_COUNT_HW_CACHE_MISSES};
    int32_t opened = 0;
    for (int32_t counter = 0; counter < COUNTER_COUNT; counter++) {
        counters->descriptors[counter] = open_event(PERF_TYPE_HARDWARE, events[counter]);
        opened += counters->descriptors[counter] >= 0;
    }
    return opened ? 0 : errno;
}

void counters_close(Counters *counters) {
    for (int32_t counter = 0; counter < COUNTER_COUNT; counter++) {
        if (counters->descriptors[counter] >= 0) {
            (void)close(counters->descriptors[counter]);
        }
    }
}

void counters_read(const Counters *counters, CounterReading readings[COUNTER_COUNT]) {
    for (int32_t counter = 0; counter < COUNTER_COUNT; counter++) {
        const int descriptor = counters->descriptors[counter];
        if (descriptor < 0 ||
            read(descriptor, &readings[counter], sizeof *readings) != sizeof *readings) {
            readings[counter] = (CounterReading){0};
        }
    }
}

/* Where events take turns on too few registers, a count is scaled up to the whole time. It is the
 * difference that is scaled: a scaled total can fall. One that ran for under half the time is
 * missing: on a hybrid CPU, the process was then on a kind of core that lacks the counter. */
double events_between(CounterReading before, CounterReading after) {
    if (after.running <= before.running ||
        2 * (after.running - before.running) < after.enabled - before.enabled) {
        return NAN;
    }
    return (double)(after.count - before.count) * (double)(after.enabled - before.enabled) /
           (double)(after.running - before.running);
}

/* A virtual machine may open a counter that always reads zero. */
bool has_counters(void) {
    Counters counters;
    CounterReading before[COUNTER_COUNT], after[COUNTER_COUNT];
    (void)counters_open(&counters);
    counters_read(&counters, before);
    counters_read(&counters, after);
    counters_close(&counters);
    return events_between(before[INSTRUCTIONS], after[INSTRUCTIONS]) > 0;
}
