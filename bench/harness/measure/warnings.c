/* What spoils a run. Each warning is said once, and kept in the result file. */
#include "bench/harness/measure/machine.h"

#include "bench/harness/base/files.h"
#include "bench/harness/measure/team.h"

#include <unistd.h>

/* Takes over `text`. */
static void warn(Bench *bench, char *text) {
    json_t *const warnings = json_object_get(bench->results.context, "warnings");
    bool is_new = true;
    for (size_t index = 0; index < json_array_size(warnings); index++) {
        is_new &= !same_text(json_string_value(json_array_get(warnings, index)), text);
    }
    if (is_new) {
        say("warning: %s", text);
        json_push(warnings, json_text(text));
    }
    free(text);
}

/* The fewest other tasks that were running in several looks. The load average would still show
 * the build that came just before. */
static int64_t busy_tasks(void) {
    int64_t fewest = INT64_MAX;
    for (int32_t look = 0; look < 5 && fewest > 0; look++) {
        (void)usleep(look ? 10000 : 0);
        char *const load = read_text("/proc/loadavg"); /* "0.1 0.2 0.3 RUNNING/ALL PID" */
        const char *const slash = load ? strchr(load, '/') : NULL;
        const char *const blank = slash ? memrchr(load, ' ', (size_t)(slash - load)) : NULL;
        const int64_t others = blank ? strtol(blank, NULL, 10) - 1 : 0;
        fewest = others < fewest ? others : fewest;
        free(load);
    }
    return fewest;
}

void warn_of_conditions(Bench *bench, const Plan *plan) {
    const json_t *const context = bench->results.context;
    const int64_t others = busy_tasks();
    if (others > 0) {
        warn(bench, format_text("the machine is under load: %lld other %s running",
                                (long long)others, others == 1 ? "task is" : "tasks are"));
    }
    if (json_is_true(json_object_get(context, "cpu_scaling_enabled"))) {
        warn(bench,
             format_text("CPU frequency scaling is on; the 'performance' governor is steadier"));
    }
    if (same_text(context_text(&bench->results, "library_build_type"), "debug")) {
        warn(bench,
             format_text("this is a debug build, without optimisation, so its timings mislead"));
    }
    if (json_is_true(json_object_get(context, "sanitized"))) {
        warn(bench, format_text("this is a sanitizer build, so its timings mislead"));
    }
    if (bench->method.rounds < FEWEST_FOR_INTERVAL) {
        warn(bench, format_text("a 95%% interval needs at least %d repetitions, so there is none",
                                FEWEST_FOR_INTERVAL));
    }
    for (const PlannedCase *planned = plan->cases; planned < plan->cases + plan->count; planned++) {
        for (const Entry *entry = planned->entries; entry < planned->entries + planned->entry_count;
             entry++) {
            if (entry->runner.threads > cpu_count()) {
                warn(bench, format_text("more threads (%d) than CPUs (%d)", entry->runner.threads,
                                        cpu_count()));
            }
        }
    }
}

void warn_of_sample(Bench *bench, const Record *record, int32_t wanted_threads) {
    const double sample_seconds = record->metrics.real_time * 1e-9 * (double)record->iterations;
    if (sample_seconds < 1000 * bench->clock_resolution) {
        warn(bench,
             format_text(
                 "some samples are near the clock's resolution; raise --benchmark_min_time"));
    }
    if (record->threads < wanted_threads) {
        warn(bench, format_text("asked OpenMP for %d threads and got %d", wanted_threads,
                                (int)record->threads));
    }
}
