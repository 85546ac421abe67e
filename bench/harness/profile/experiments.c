#include "bench/harness/profile/experiments.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/measure/cross_check.h"
#include "bench/harness/profile/small_cases.h"

#include <sys/param.h>

enum { MOST_ROUNDS = 21, FEWEST_ROUNDS = 9 };

/* Seconds. A predictor learns some thousands of branches, which is a call of about the first
 * length. It learns enough of one of the second length that the real size is worth keeping. */
static const double learnable_call = 6e-6, short_call = 40e-6, sample_seconds = 1e-3;

static const double patience_of_an_experiment = 0.25; /* seconds */

/* A worker with a pool of its own. */
typedef struct {
    PlannedCase planned;
    Pool pool;
    CrossCheck check;
    Worker worker;
    int64_t calls;  /* in a sample */
    double seconds; /* of a call */
    bool has_failed;
} Bench;

/* The timings of one round of an experiment, which are held against each other. */
typedef struct {
    double *patience; /* seconds that are left to wait for a quiet core */
    bool was_shared;
} Attempt;

static double time_calls(Bench *bench, size_t round, CallState state, Attempt *attempt) {
    Reply reply = {0};
    const Slice slice = {.calls = bench->calls,
                         .first = round * (size_t)bench->calls % MAX(1, bench->pool.count),
                         .state = state,
                         .piece_calls = attempt ? bench->calls : 0,
                         .patience = attempt ? *attempt->patience : 0};
    const double start = wall_seconds();
    bench->has_failed =
        bench->has_failed || !checked_request(&bench->check, &bench->worker,
                                              (Request){.slice = slice, .limit = 10}, &reply);
    if (attempt) {
        const bool is_shared = !reply.times.pieces[0].is_quiet;
        attempt->was_shared |= is_shared;
        *attempt->patience -= is_shared ? wall_seconds() - start : reply.times.seconds_waited;
    }
    return bench->has_failed ? NAN : reply.times.sample.seconds;
}

/* A round that met a neighbour is made again, on other inputs, while there is patience left. */
static bool counts(const Attempt *attempt) {
    return !attempt->was_shared || *attempt->patience <= 0;
}

/* With 0 `inputs`, the pool is the usual one. */
static void open_bench(Bench *bench, const PlannedCase *planned, gb_case of, Runner runner,
                       uint64_t seed, size_t inputs) {
    *bench = (Bench){*planned, .calls = 1};
    bench->planned.of = of;
    bench->pool = pool_open(&bench->planned, seed, inputs);
    bench->has_failed = bench->pool.count == 0;
    if (bench->has_failed) {
        return;
    }
    bench->check = cross_check_open(&bench->pool, &bench->planned.of, 10);
    bench->worker = start_checked_worker(&bench->check, runner, 0);
    bench->seconds = time_calls(bench, 0, COLD_CALLS, NULL);
    /* A worker's first calls pay for its set-up. */
    for (size_t round = 1; round < (bench->seconds < 0.02 ? 4 : 2); round++) {
        bench->seconds = fmin(bench->seconds, time_calls(bench, round, COLD_CALLS, NULL));
    }
    bench->calls = (int64_t)fmax(1, fmin(sample_seconds / bench->seconds, 256));
}

static void close_bench(Bench *bench) {
    worker_end(&bench->worker);
    cross_check_close(&bench->check);
    pool_close(&bench->pool);
    *bench = (Bench){.has_failed = bench->has_failed};
}

static double by_value(const void *member) {
    return *(const double *)member;
}

/* The median, between the quartiles. A few disturbed rounds move none of the three. */
static Estimate middle_of(double *rounds, size_t count) {
    sort_by(rounds, count, sizeof *rounds, by_value);
    return (Estimate){rounds[count / 2], rounds[count / 4], rounds[count - 1 - count / 4]};
}

static double cache_bytes(int32_t level) {
    Cache caches[MOST_CACHES];
    for (int32_t index = 0, count = list_caches("", caches); index < count; index++) {
        if (caches[index].level == level && !same_text(caches[index].type, "Instruction")) {
            return (double)caches[index].bytes;
        }
    }
    return level == 1 ? 32 << 10 : 256 << 10;
}

/* The bytes of one input and its output. */
static double data_bytes(const Bench *bench) {
    const gb_study *const study = bench->planned.study;
    return (study->bytes ? pool_mean(&bench->pool, study->bytes)
                         : 4 * case_elements(&bench->planned.of)) +
           (study->collect ? 0 : (double)output_size(study, bench->pool.inputs[0]));
}

/* The time at `size`, from the times at two smaller ones: on a straight line, which leaves out the
 * cost of setting up, or on a power law if the work grows faster than that. */
static double extend(const double sizes[2], const double times[2], double size) {
    const double line =
        times[0] + (size - sizes[0]) * fmax(0, times[0] - times[1]) / (sizes[0] - sizes[1]);
    return fmax(
        line, times[0] * pow(size / sizes[0], log(times[0] / times[1]) / log(sizes[0] / sizes[1])));
}

static double work_of(const Bench *bench, Runner runner, bool by_bytes) {
    return by_bytes && bench->pool.count ? data_bytes(bench)
                                         : operations_of(runner.variant, &bench->planned.of);
}

static Estimate measure_memory(Bench *real, Runner runner, const Record *timing, uint64_t seed,
                               Shares *shares) {
    const PlannedCase *const planned = &real->planned;
    const double room = 0.75 * cache_bytes(2),
                 footprint = data_bytes(real) + fmax(0, timing->metrics.peak_memory_bytes);
    const bool fits = footprint <= room;
    gb_case small[2] = {planned->of, planned->of};
    /* Only an exercise has collect(), and its two sizes need not be rows and columns. */
    const bool weighs = planned->study->collect && planned->study->bytes;
    if (!fits && !(can_resize(planned) &&
                   (weighs ? weigh_cases_for_cache(runner, planned->of,
                                                   footprint - data_bytes(real), room, small)
                           : find_cases_in_cache(runner, planned->of, footprint, room, small)))) {
        return (Estimate){NAN, NAN, NAN};
    }
    Bench benches[2] = {0};
    for (size_t index = 0; index < 2 && !fits; index++) {
        open_bench(&benches[index], planned, small[index], runner, seed, 16);
    }
    const double sizes[] = {work_of(fits ? real : &benches[0], runner, weighs),
                            work_of(fits ? real : &benches[1], runner, weighs)};
    const size_t rounds = real->seconds > 0.02 ? FEWEST_ROUNDS : MOST_ROUNDS;
    double lost[MOST_ROUNDS];
    double patience = patience_of_an_experiment;
    for (size_t round = 0, tried = 4; round < rounds; tried++) {
        Attempt attempt = {.patience = &patience};
        const double cold = time_calls(real, tried, COLD_CALLS, &attempt);
        double warm = time_calls(fits ? real : &benches[0], tried, WARM_CALLS, &attempt);
        if (!fits) {
            const double smaller = time_calls(&benches[1], tried, WARM_CALLS, &attempt);
            warm = extend(sizes, (double[]){warm, smaller}, work_of(real, runner, weighs));
        }
        lost[round] = 1 - warm / cold;
        round += counts(&attempt);
    }
    /* A study whose data does not shrink with its size has made no experiment. */
    const bool is_valid =
        !real->has_failed && (fits || (!benches[0].has_failed && !benches[1].has_failed &&
                                       data_bytes(&benches[0]) <= 1.3 * room));
    close_bench(&benches[0]);
    close_bench(&benches[1]);
    shares->cached = fits ? (gb_case){0} : small[0];
    shares->leaves_l1 = footprint > cache_bytes(1);
    return is_valid ? middle_of(lost, rounds) : (Estimate){NAN, NAN, NAN};
}

/* The share of the time that is left once the data is in cache. */
static Estimate measure_branches(Bench *real, Runner runner, uint64_t seed, Shares *shares) {
    Bench small = {0};
    gb_case of = real->planned.of;
    double seconds = real->seconds;
    while (real->seconds > short_call && seconds > learnable_call && can_resize(&real->planned) &&
           shrink_case(runner, &of)) {
        close_bench(&small);
        open_bench(&small, &real->planned, of, runner, seed, 4);
        seconds = small.seconds;
    }
    const bool is_resized = case_elements(&of) < case_elements(&real->planned.of);
    close_bench(&small);
    if (!(seconds <= short_call)) {
        return (Estimate){NAN, NAN, NAN};
    }
    if (is_resized) {
        open_bench(&small, &real->planned, of, runner, seed, 1024);
    }
    Bench *const bench = is_resized ? &small : real;
    double lost[MOST_ROUNDS];
    bench->calls = MIN(bench->calls, 32);
    double patience = patience_of_an_experiment;
    for (size_t round = 0, tried = 1; round < MOST_ROUNDS; tried++) {
        Attempt attempt = {.patience = &patience};
        const double unseen = time_calls(bench, tried, WARM_CALLS, &attempt);
        lost[round] = 1 - time_calls(bench, tried, LEARNT_CALLS, &attempt) / unseen;
        round += counts(&attempt);
    }
    const bool has_failed = bench->has_failed;
    close_bench(&small);
    shares->learnt = is_resized ? of : (gb_case){0};
    return has_failed ? (Estimate){NAN, NAN, NAN} : middle_of(lost, MOST_ROUNDS);
}

static double fraction(double value) {
    return fmin(fmax(value, 0), 1);
}

Shares run_experiments(const PlannedCase *planned, Runner runner, const Record *timing,
                       uint64_t seed) {
    const double widest_doubt = 0.4;
    Shares shares = {.memory = NAN, .branches = NAN};
    if (!can_warm_inputs(planned->study)) {
        return shares;
    }
    Bench real;
    open_bench(&real, planned, planned->of, runner, seed, 0);
    const Estimate unknown = {NAN, NAN, NAN};
    const Estimate memory =
        real.has_failed ? unknown : measure_memory(&real, runner, timing, seed, &shares);
    const Estimate branches =
        isnan(memory.value) ? unknown : measure_branches(&real, runner, seed, &shares);
    close_bench(&real);
    stop_if_interrupted();
    shares.is_too_noisy = fraction(memory.high) - fraction(memory.low) > widest_doubt ||
                          fraction(branches.high) - fraction(branches.low) > widest_doubt;
    if (!isnan(memory.value) && !shares.is_too_noisy) {
        shares.memory = fraction(memory.value);
        shares.branches =
            isnan(branches.value) ? NAN : (1 - shares.memory) * fraction(branches.value);
    }
    return shares;
}
