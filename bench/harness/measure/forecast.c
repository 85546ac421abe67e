#include "bench/harness/measure/forecast.h"

#include <math.h>

/* A prediction may be off by this factor, so anything nearer to the limit is tried in full. */
static const double doubt = 4;
static const double moment = 0.01;        /* seconds; enough for an input that happens to be easy */
static const double longest_set_up = 1.5; /* seconds; allowed to a variant not yet seen */

static Observation *observation_of(const Forecast *forecast, const gb_variant *variant) {
    FOR_EACH(seen, forecast->observations, forecast->count) {
        if (seen->variant == variant) {
            return seen;
        }
    }
    return NULL;
}

/* Without a declared growth, all that is known is that a smaller input takes no longer. */
double predict(const Forecast *forecast, Runner runner, const gb_case *of) {
    const Observation *const seen = observation_of(forecast, runner.variant);
    const double growth = seen ? operations_of(runner.variant, of) / seen->operations : NAN;
    if (!seen || !runner.variant->operations) {
        return seen && growth <= 1 ? seen->seconds : NAN;
    }
    return seen->seconds * growth / runner.threads;
}

/* Of two calls of one size the faster is kept, since other work only ever adds to a time. */
static void observe(Forecast *forecast, Observation latest) {
    Observation *const seen = observation_of(forecast, latest.variant);
    if (!seen) {
        APPEND(forecast->observations, forecast->count, latest);
    } else if (latest.operations > seen->operations) {
        *seen = latest;
    } else if (latest.operations == seen->operations) {
        seen->seconds = fmin(seen->seconds, latest.seconds);
        seen->set_up_seconds = latest.set_up_seconds;
    }
}

/* A call on less than the study's first case may be all set-up, which does not grow. */
static bool has_fair_observation(const Forecast *forecast, Runner runner) {
    const Observation *const seen = observation_of(forecast, runner.variant);
    return seen && seen->operations >= operations_of(runner.variant, &runner.study->cases[0]);
}

/* Times a variant that lacks a fair observation on the study's first case, if that is far smaller.
 */
static void observe_first_case(Forecast *forecast, Runner runner, const gb_case *of, double limit) {
    const gb_study *const study = runner.study;
    const gb_variant *const variant = runner.variant;
    const gb_case *const first = &study->cases[0];
    if (has_fair_observation(forecast, runner) || !variant->operations ||
        !variant_takes(variant, first) ||
        !(operations_of(variant, first) * doubt < operations_of(variant, of))) {
        return;
    }
    void *input = study->generate(first, 0, study->data);
    if (input) {
        Pool pool = pool_of_one(study, &input);
        CrossCheck check = cross_check_open(&pool, first, limit);
        (void)run_trial_afresh(forecast, &check, (Runner){study, variant, 1}, limit, true);
        cross_check_close(&check);
        pool_close(&pool);
        destroy_input(study, input);
    }
}

Trial run_trial(Forecast *forecast, CrossCheck *check, Worker *worker, double limit, bool repeat) {
    const Runner runner = worker->runner;
    observe_first_case(forecast, runner, check->of, limit);
    const Observation *const seen = observation_of(forecast, runner.variant);
    const double predicted = runner.variant->operations && has_fair_observation(forecast, runner)
                                 ? predict(forecast, runner, check->of)
                                 : NAN;
    const bool is_hopeless = predicted > doubt * limit;
    const double set_up = !repeat || is_hopeless ? 0
                          : seen                 ? 2 * seen->set_up_seconds
                                                 : longest_set_up;
    /* A call that is timed twice may run on to twice its limit. So one that fitted in an earlier
     * run is now either measured, or known to be twice as slow. */
    const double longest = repeat ? 2 * limit : limit,
                 first_limit = is_hopeless ? fmin(moment, limit) : longest;
    const Request request = {.slice.calls = 1,
                             .limit = first_limit + set_up,
                             .counts_memory = repeat,
                             .checks_inputs = true};
    Trial unfit = {.seconds = predicted > limit ? predicted : NAN, .exceeds = first_limit};
    Reply first, second;
    if (!checked_request(check, worker, request, &first)) {
        return unfit;
    }
    second = first;
    if (repeat &&
        !checked_request(check, worker, (Request){.slice.calls = 1, .limit = longest}, &second)) {
        unfit.exceeds = longest;
        return unfit;
    }
    const double seconds = fmin(first.times.sample.seconds, second.times.sample.seconds);
    if (repeat && seconds > limit) {
        return (Trial){.seconds = NAN, .exceeds = seconds};
    }
    if (runner.threads == 1) {
        observe(forecast, (Observation){runner.variant, operations_of(runner.variant, check->of),
                                        seconds, first.times.sample.seconds - seconds});
    }
    return (Trial){true, seconds, .peak_memory = first.peak_memory};
}

Trial run_trial_afresh(Forecast *forecast, CrossCheck *check, Runner runner, double limit,
                       bool repeat) {
    Worker worker = start_checked_worker(check, runner, current_cpu());
    const Trial result = run_trial(forecast, check, &worker, limit, repeat);
    worker_end(&worker);
    return result;
}
