#include "bench/harness/measure/sample.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/base/ticks.h"
#include "bench/harness/measure/own_time.h"

#include <math.h>
#include <sys/param.h>

void add_sample(Sample *sum, const Sample *part, double weight) {
    sum->seconds += weight * part->seconds;
    sum->cpu_seconds += weight * part->cpu_seconds;
    sum->seconds_with_reset += weight * part->seconds_with_reset;
    sum->waiting_seconds += weight * part->waiting_seconds;
    sum->yardstick_seconds += weight * part->yardstick_seconds;
    sum->vector_operations += weight * part->vector_operations;
    for (size_t counter = 0; counter < COUNTER_COUNT; counter++) {
        sum->counts[counter] += weight * part->counts[counter];
    }
    sum->does_more_than_compute |= part->does_more_than_compute;
    sum->threads = sum->threads && sum->threads < part->threads ? sum->threads : part->threads;
}

void blend_sample(Sample *mean, int64_t calls, const Sample *more, int64_t more_calls) {
    const double share = (double)more_calls / (double)(calls + more_calls);
    Sample blend = {0};
    if (calls > 0) {
        add_sample(&blend, mean, 1 - share);
    }
    add_sample(&blend, more, share);
    *mean = blend;
}

/* It matters where reset() stops the clock after a few short calls. */
static double least_clock_cost(void) {
    enum { READINGS = 16 };
    double least = INFINITY;
    for (int32_t attempt = 0; attempt < 4; attempt++) {
        const double start = wall_seconds();
        double end = start;
        for (int32_t reading = 0; reading < READINGS; reading++) {
            end = wall_seconds();
        }
        least = fmin(least, (end - start) / READINGS);
    }
    return least;
}

Sampler sampler_open(const Pool *pool, Runner runner, int32_t home_cpu) {
    Sampler sampler = {.pool = pool,
                       .runner = runner,
                       .team = team_open(runner.threads, home_cpu),
                       .outputs = arena_calloc(pool->count, sizeof(void *)),
                       .vector_operations = arena_calloc(pool->count, sizeof(double))};
    for (size_t input = 0; input < pool->count; input++) {
        sampler.outputs[input] = pool->outputs + pool->offsets[input];
        sampler.vector_operations[input] = NAN; /* takes the page now, not under the clock */
    }
    sampler.clock_cost = least_clock_cost();
    (void)counters_open(&sampler.counters);
    return sampler;
}

/* The loop under the clock. No iteration waits for a value from the one before. */
__attribute__((noinline, aligned(64))) static bool make_calls(const Sampler *sampler, int64_t calls,
                                                              size_t input) {
    const gb_variant variant = *sampler->runner.variant;
    void *const *const inputs = sampler->pool->inputs, *const *const outputs = sampler->outputs;
    double *const operations = sampler->vector_operations;
    const int32_t threads = sampler->runner.threads;
    for (; calls > 0; input = 0) {
        const size_t end = MIN(sampler->pool->count, input + (size_t)calls);
        calls -= (int64_t)(end - input);
        for (; input < end; input++) {
            gb_call call;
            call.input = inputs[input];
            call.output = outputs[input];
            call.threads = threads;
            call.data = variant.data;
            call.vector_operations = 0;
            if (!variant.run(&call)) {
                return false;
            }
            operations[input] = call.vector_operations;
        }
    }
    return true;
}

/* On a busy machine, each call of a team may wait for a whole turn of the scheduler. So a team
 * looks at the clock now and then, and stops at the deadline. Returns the calls made, or -1 if one
 * failed. */
static int64_t make_calls_until(const Sampler *sampler, int64_t calls, size_t first,
                                double deadline) {
    enum { MOST_UNWATCHED = 64 };
    int64_t done = 0;
    for (int64_t count = isfinite(deadline) ? 1 : calls; done < calls;
         count = MIN(2 * count, MOST_UNWATCHED)) {
        count = MIN(count, calls - done);
        if (!make_calls(sampler, count,
                        done ? (first + (size_t)done) % sampler->pool->count : first)) {
            return -1;
        }
        done += count;
        calls = done < calls && wall_seconds() > deadline ? done : calls;
    }
    return done;
}

/* Adds the cost of some calls to the total, and returns as make_calls_until() does. */
static int64_t time_calls(const Sampler *sampler, int64_t calls, size_t first, double deadline,
                          Sample *total) {
    const double least_help = 2e-6; /* seconds; less is the time between reading two clocks */
    const Team *const team = &sampler->team;
    CounterReading counts_before[COUNTER_COUNT];
    CounterReading counts_after[COUNTER_COUNT];

    const Pauses *const pauses = sampler->pauses ? sampler->pauses : &(Pauses){0};
    const Pauses earlier = *pauses;

    (void)team_waits(team);
    const int64_t sleeps_before = times_slept();
    const double children_before = childrens_cpu_seconds();
    const double caller_before = thread_cpu_seconds();
    counters_read(&sampler->counters, counts_before);
    const double cpu_before = team_cpu_seconds(team);
    const double start = wall_seconds();
    if (sampler->pauses) {
        let_ticks_in();
    }
    const int64_t made = make_calls_until(sampler, calls, first, deadline);
    keep_ticks_out();
    Stretch stretch = {.wall = wall_seconds() - start, .cpus = team_cpus(team)};
    stretch.cpu = team_cpu_seconds(team) - cpu_before;
    counters_read(&sampler->counters, counts_after);
    const double callers_cpu = thread_cpu_seconds() - caller_before;
    stretch.cpu += childrens_cpu_seconds() - children_before;
    stretch.slept = times_slept() > sleeps_before;
    const Waits waits = team_waits(team);

    stretch.least_wait = waits.least;
    stretch.has_helpers = stretch.cpu > callers_cpu + least_help;
    /* A pause may move to another CPU, which counts as sleeping. A call's own sleep ends the ticks.
     */
    stretch.slept &= pauses->shared_looks == earlier.shared_looks || have_ticks_stopped();
    stretch.wall -= pauses->seconds - earlier.seconds + fmin(sampler->clock_cost, stretch.wall / 2);
    stretch.cpu -= pauses->cpu_seconds - earlier.cpu_seconds;
    stretch.is_saturated = stretch.has_helpers && stretch.cpus == 1 && is_machine_saturated();
    total->seconds += own_seconds(stretch);
    total->cpu_seconds += stretch.cpu;
    total->waiting_seconds +=
        fmax(0, fmin(waits.longest, stretch.wall - stretch.cpu / stretch.cpus));
    total->does_more_than_compute |= stretch.slept || stretch.has_helpers;
    for (size_t counter = 0; counter < COUNTER_COUNT; counter++) {
        total->counts[counter] += events_between(counts_before[counter], counts_after[counter]) -
                                  (pauses->counts[counter] - earlier.counts[counter]);
    }
    return made;
}

void tidy_input(const Sampler *sampler, size_t input) {
    const Pool *const pool = sampler->pool;
    if (pool->study->collect) {
        pool->study->collect(pool->inputs[input], sampler->outputs[input]);
    }
    if (pool->study->reset) {
        pool->study->reset(pool->inputs[input]);
    }
}

int64_t take_sample(Sampler *sampler, int64_t calls, size_t first, double soft_limit,
                    Sample *sample) {
    const Pool *const pool = sampler->pool;
    /* With reset(), the clock stops after each pass over the pool. */
    const int64_t batch = pool->study->reset ? (int64_t)pool->count : calls;
    Sample total = {.threads = sampler->team.obtained};
    const double deadline = soft_limit > 0 ? wall_seconds() + soft_limit : INFINITY;
    const int waiting_clock = sampler->team.members->waiting_clock;
    const double waited_before = seconds_waited(waiting_clock);
    const double start = wall_seconds();
    int64_t done = 0;
    while (done < calls) {
        const int64_t count = MIN(calls - done, batch),
                      made = time_calls(sampler, count, first, deadline, &total);
        if (made < 0) {
            return 0;
        }
        for (size_t step = 0; step < MIN((size_t)made, pool->count); step++) {
            tidy_input(sampler, (first + step) % pool->count);
        }
        done += made;
        calls = made < count ? done : calls;
    }
    const double waited = seconds_waited(waiting_clock) - waited_before;
    total.seconds_with_reset =
        fmax(total.seconds,
             wall_seconds() - start - waited - (sampler->pauses ? sampler->pauses->seconds : 0));

    *sample = (Sample){0};
    add_sample(sample, &total, 1 / (double)done);
    const size_t used = MIN((size_t)done, pool->count);
    for (size_t step = 0; step < used; step++) {
        sample->vector_operations +=
            sampler->vector_operations[(first + step) % pool->count] / (double)used;
    }
    return done;
}

int64_t take_single_calls(Sampler *sampler, int64_t calls, size_t first, CallState state,
                          Sample *sample) {
    enum { LESSONS = 24 };
    const Pool *const pool = sampler->pool;
    const gb_study *const study = pool->study;
    *sample = (Sample){.threads = 1};
    for (int64_t call = 0; call < calls; call++) {
        const size_t input = (first + (size_t)call) % pool->count;
        if (state != COLD_CALLS) {
            tidy_input(sampler, input);
            memset(sampler->outputs[input], 0xFE, output_size(study, pool->inputs[input]));
            const volatile uint64_t digest = study->digest
                                                 ? study->digest(pool->inputs[input])
                                                 : input_digest(study, pool->inputs[input]);
            (void)digest;
        }
        double seconds = 0;
        for (int32_t lesson = state == LEARNT_CALLS ? 0 : LESSONS; lesson <= LESSONS; lesson++) {
            const double start = wall_seconds();
            const bool succeeded = make_calls(sampler, 1, input);
            seconds = wall_seconds() - start;
            if (!succeeded) {
                return 0;
            }
            tidy_input(sampler, input);
        }
        sample->seconds += seconds / (double)calls;
    }
    return calls;
}

static bool do_nothing(gb_call *call) {
    (void)call;
    return true;
}

double measure_loop_overhead(void) {
    enum { INPUTS = 256, CALLS = 1 << 16, ATTEMPTS = 5 };
    void *nothing[INPUTS] = {0};
    double operations[INPUTS], least = INFINITY;
    bool (*const volatile opaque)(gb_call *) = do_nothing;
    const Sampler sampler = {.pool = &(Pool){.inputs = nothing, .count = INPUTS},
                             .runner = {.variant = &(gb_variant){.run = opaque}},
                             .outputs = nothing,
                             .vector_operations = operations};
    for (int32_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        const double start = wall_seconds();
        (void)make_calls(&sampler, CALLS, 0);
        least = fmin(least, (wall_seconds() - start) / (double)CALLS);
    }
    return least;
}
