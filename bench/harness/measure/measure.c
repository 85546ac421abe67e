#include "bench/harness/measure/measure.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/measure/calibrate.h"
#include "bench/harness/measure/quiet/lookout.h"

#include <sys/param.h>

enum { ROUNDS_OF_A_POINT = 3, ROUNDS_OF_A_POOL = 7 };

/* Making a pool again costs less than keeping it, which slows every fork, unless it takes longer
 * than this many seconds. The inputs are the same either way. */
static const double slow_pool = 0.4;

/* Waiting for a quiet core may make a run longer by this share. */
static const double waiting_share = 0.22;

/* A point on the chart of sizes needs no interval, and is not worth a long wait. The steps between
 * caches are smaller, so those points get more rounds. */
static Method method_for(const PlannedCase *planned, Method method) {
    if (planned->of.chart_only) {
        const double limit = call_limit(&method) / 4;
        method.rounds = MIN(method.rounds, planned->of.pool ? ROUNDS_OF_A_POOL : ROUNDS_OF_A_POINT);
        method.sample_seconds = fmin(method.sample_seconds, 0.003);
        method.budget *= limit / call_limit(&method);
    }
    return method;
}

Run run_open(const Program *program, const Plan *plan, Method method) {
    open_lookout();
    Run run = {.method = method,
               .cases = arena_calloc(plan->count, sizeof(TimedCase)),
               .count = plan->count,
               .patience = method.spare_seconds,
               .granted_patience = method.spare_seconds,
               .context = describe_run(program, plan, method),
               .loop_overhead = INFINITY,
               .clock_resolution = clock_resolution()};
    for (size_t index = 0; index < plan->count; index++) {
        run.cases[index] = (TimedCase){.planned = &plan->cases[index],
                                       .method = method_for(&plan->cases[index], method)};
    }
    return run;
}

void run_close(Run *run) {
    FOR_EACH(timed, run->cases, run->count) {
        cross_check_close(&timed->check);
        pool_close(&timed->pool);
    }
}

static bool open_inputs(Run *run, TimedCase *timed) {
    const PlannedCase *const planned = timed->planned;
    timed->pool = pool_open(planned, run->method.seed, 0);
    if (timed->pool.count && !timed->entries) {
        timed->check = cross_check_open(&timed->pool, &planned->of, timed->method.budget);
        timed->work = pool_mean(&timed->pool, planned->study->work);
        timed->bytes = pool_mean(&timed->pool, planned->study->bytes);
    }
    if (timed->pool.count == timed->check.input_count && timed->pool.count) {
        return true;
    }
    if (!interrupted()) {
        warn(run->context, "%s: %s", planned->name,
             timed->pool.count ? "the same seed gave other inputs than before"
                               : "out of memory for the input");
        run->found_fault = timed->is_over = true;
    }
    pool_close(&timed->pool);
    return false;
}

/* A neighbour that has come mostly stays for a while, which the next rounds can fill. So a round
 * waits only briefly, and most of the patience is kept for making up what is then missing. */
static double patience_for(const Run *run, const TimedCase *timed) {
    const double reserve = run->granted_patience / 2;
    return fmin(run->patience - reserve, round_seconds(timed) / 2);
}

static void make_up_rounds(Run *run, TimedCase *timed, Observer observer) {
    for (double spent = 1; spent > 0 && !interrupted();) {
        spent = make_up_round(timed, observer, run->patience);
        run->patience -= spent;
    }
}

/* Each study's first case is its headline, and comes first. */
static void make_up_cases(Run *run, Observer observer) {
    for (int32_t rank = 0; rank < 3; rank++) {
        FOR_EACH(timed, run->cases, run->count) {
            const bool is_headline =
                timed == run->cases || timed[-1].planned->study != timed->planned->study;
            const int32_t own_rank = is_headline ? 0 : 1 + timed->planned->of.chart_only;
            if (own_rank != rank || timed->rounds_done == 0 || !needs_quiet_times(timed) ||
                run->patience <= 0) {
                continue;
            }
            const double start = wall_seconds();
            const bool has_inputs = open_inputs(run, timed);
            run->patience -= wall_seconds() - start;
            if (has_inputs) {
                make_up_rounds(run, timed, observer);
                pool_close(&timed->pool);
            }
        }
    }
}

/* A file keeps only a few answers, and none for --input, whose files the next run may not have. */
static void finish_case(const Run *run, TimedCase *timed, Observer observer) {
    enum { FEW = 8 };
    const PlannedCase *const planned = timed->planned;
    seek_second_opinions(&timed->check);
    if (has_exact_outputs(planned->study) && !planned->input_count && !planned->of.chart_only) {
        json_put(json_object_get(run->context, "answers"), planned->name,
                 describe_answers(&timed->check, FEW));
    }
    if (observer.after_case) {
        observer.after_case(observer.state, timed, run->context);
    }
}

/* Where the inputs lie in memory changes the times a little. Making them anew for each round turns
 * that from a lasting bias into noise, which the interval shows. */
static void time_next_round(Run *run, TimedCase *timed, Observer observer) {
    const bool was_kept = timed->pool.count > 0;
    const double start = wall_seconds();
    if (!was_kept && !open_inputs(run, timed)) {
        return;
    }
    const bool keeps_pool = was_kept || wall_seconds() - start > slow_pool;
    if (!timed->entries) {
        calibrate(timed, &run->forecast);
        const double share = waiting_share * round_seconds(timed) * (double)timed->method.rounds;
        run->patience += share;
        run->granted_patience += share;
    }
    const double footprint = timed->bytes * (double)timed->pool.count;
    if (footprint >= 1 << 20 && !timed->planned->of.chart_only && timed->rounds_done % 4 == 0) {
        timed->bandwidth = fmax(timed->bandwidth, measure_bandwidth((size_t)footprint));
    }
    if (!timed->is_over && !interrupted()) {
        run->patience -= run_round(timed, observer, patience_for(run, timed));
    }
    timed->is_over |= timed->rounds_done == timed->method.rounds;
    if (timed->is_over && observer.case_by_case) {
        make_up_rounds(run, timed, observer);
    }
    if (timed->is_over) {
        finish_case(run, timed, observer);
    }
    if (timed->is_over || !keeps_pool) {
        pool_close(&timed->pool);
    }
}

void run_pass(Run *run, size_t pass, Observer observer) {
    if (pass < 16 && pass % 4 == 0 && busy_tasks() > 0) {
        warn(run->context, "the machine was busy: waiting for a CPU is left out of the times, but "
                           "they are less certain");
    }
    /* The machine's best moment in any pass is its limit. */
    for (size_t isa = 0; isa < ISA_COUNT && pass < 16; isa++) {
        run->vector_peaks[isa] = fmax(run->vector_peaks[isa], measure_vector_peak(isa));
    }
    run->loop_overhead = fmin(run->loop_overhead, measure_loop_overhead());
    FOR_EACH(timed, run->cases, run->count) {
        const size_t all = timed->method.rounds;
        const size_t due = observer.case_by_case ? all : pass * all / run->method.rounds + 1;
        while (!timed->is_over && timed->rounds_done < due && !interrupted()) {
            time_next_round(run, timed, observer);
        }
    }
    if (pass + 1 == run->method.rounds && !observer.case_by_case) {
        make_up_cases(run, observer);
    }
}
