#include "bench/harness/measure/sample.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/measure/team.h"

void add_sample(Sample *sum, const Sample *part, double weight) {
    sum->seconds += weight * part->seconds;
    sum->cpu_seconds += weight * part->cpu_seconds;
    sum->vector_operations += weight * part->vector_operations;
    for (size_t counter = 0; counter < COUNTER_COUNT; counter++) {
        sum->counts.values[counter] += weight * part->counts.values[counter];
    }
    sum->threads = sum->threads && sum->threads < part->threads ? sum->threads : part->threads;
}

/* Adds the cost of some calls to the sample. False if one failed. */
static bool time_calls(const Pool *pool, const Counters *counters, Runner runner, int64_t calls,
                       size_t input, Sample *sample) {
    bool succeeded = true;
    const Counts counts_before = counters_read(counters);
    const double cpu_start = cpu_seconds(), start = wall_seconds();
    for (int64_t done = 0; done < calls; done++) {
        gb_call call = {pool->inputs[input], pool->outputs[input], runner.threads,
                        .data = runner.variant->data};
        succeeded &= runner.variant->run(&call);
        sample->vector_operations += call.vector_operations;
        input = input + 1 < pool->count ? input + 1 : 0;
    }
    sample->seconds += wall_seconds() - start;
    sample->cpu_seconds += cpu_seconds() - cpu_start;
    const Counts counts_after = counters_read(counters);
    for (size_t counter = 0; counter < COUNTER_COUNT; counter++) {
        sample->counts.values[counter] +=
            counts_after.values[counter] - counts_before.values[counter];
    }
    return succeeded;
}

Sample take_sample(Referee *referee, const Counters *counters, Runner runner, int64_t calls,
                   size_t first) {
    const Pool *const pool = referee->pool;
    if (pool->count == 0) {
        return (Sample){0};
    }
    const size_t used = (size_t)calls < pool->count ? (size_t)calls : pool->count;
    for (size_t step = 0; step < used; step++) {
        const size_t input = (first + step) % pool->count;
        scrub_output(pool->study, pool->inputs[input], pool->outputs[input]);
    }

    /* With reset(), the clock stops after each pass over the pool. */
    Sample sample = {.threads = team_start(runner.threads)};
    const int64_t batch = pool->study->reset ? (int64_t)used : calls;
    bool succeeded = true;
    for (int64_t done = 0; done < calls; done += batch) {
        const int64_t count = calls - done < batch ? calls - done : batch;
        succeeded &= time_calls(pool, counters, runner, count, first % pool->count, &sample);
        for (size_t step = 0; pool->study->reset && step < (size_t)count; step++) {
            pool->study->reset(pool->inputs[(first + step) % pool->count]);
        }
    }
    team_park();

    for (size_t step = 0; step < used && !fault_of(referee, runner.variant); step++) {
        referee_check(referee, runner.variant, (first + step) % pool->count, succeeded);
    }
    Sample per_call = {0};
    add_sample(&per_call, &sample, 1 / (double)calls);
    return per_call;
}
