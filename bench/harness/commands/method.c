#include "bench/harness/commands/selection.h"

#include "bench/harness/base/statistics.h"

#include <math.h>

/* Seconds that a command waits for a quiet core, where its samples are short and someone acts on
 * its verdict. */
static const double spare_for_a_verdict = 2;

static void read_sample_length(Method *method, const char *text) {
    static const char name[] = "benchmark_min_time";
    const size_t length = strlen(text);
    const bool has_unit = length > 1 && strchr("sx", text[length - 1]);
    char *const number = arena_printf("%.*s", (int)(length - has_unit), text);
    if (has_unit && text[length - 1] == 'x') {
        method->sample_calls = parse_integer(name, number, 1, 1000000000);
    } else {
        method->sample_seconds = parse_number(name, number, 0, 3600);
    }
}

/* Whoever names a size, an input or a variant wants it timed, and will wait longer. */
static double default_budget(const Arguments *arguments) {
    if (has_option(arguments, "size") || has_option(arguments, "input") ||
        has_option(arguments, "variant")) {
        return 40;
    }
    return option_choice(arguments, "suite", "quick,full") == 1 ? 26 : 6.5;
}

/* Noise comes in bursts of seconds, so a run of few entries gives each more time. Half of that time
 * goes to its samples, and the rest is only spent if they need to wait for a quiet core. */
static void share_out_time(Method *method, const Plan *plan) {
    const double shortest_run = 3.2;
    double entries = 0;
    FOR_CASES(planned, plan) {
        entries += (double)planned->entry_count;
    }
    const double rounds = (double)method->rounds;
    const double all_entries = fmax(entries * (double)(1 + plan->other_programs), 2);
    const double each = fmax(0.01, fmin(shortest_run / all_entries, method->budget / 2) / rounds);
    method->sample_seconds = each / 2;
    method->spare_seconds = 0.6 * each * entries * rounds;
}

Method choose_method(const Arguments *arguments, const Plan *plan) {
    enum { USUAL_ROUNDS = 10 };
    Method method = {.rounds = (size_t)option_integer(arguments, "benchmark_repetitions",
                                                      USUAL_ROUNDS, 1, 100000),
                     .seed = option_seed(arguments)};
    const char *const sample_length = option_text(arguments, "benchmark_min_time", NULL);
    if (sample_length) {
        read_sample_length(&method, sample_length);
    }
    /* Asking for more calls must not, by itself, get a variant skipped. */
    const double calls =
        (double)method.rounds * (double)(method.sample_calls ? method.sample_calls : 1);
    const double budget = default_budget(arguments) * fmax(1, calls / (double)USUAL_ROUNDS);
    method.budget = option_number(arguments, "budget", budget, 0.001, 1e6);
    if (!sample_length) {
        share_out_time(&method, plan);
    }
    method.fewest_quiet_rounds = has_option(arguments, "benchmark_repetitions") ? method.rounds : 3;
    if (option_switch(arguments, "paced")) {
        method.fewest_quiet_rounds = FEWEST_FOR_A_GATE;
        method.spare_seconds = spare_for_a_verdict;
    }
    method.warm_up_seconds = option_number(arguments, "benchmark_min_warmup_time", 0, 0, 3600);
    if (option_switch(arguments, "benchmark_dry_run")) {
        method = (Method){
            .rounds = 1, .sample_calls = 1, .budget = 4 * call_limit(&method), .seed = method.seed};
    }
    return method;
}

Method brief_method(const Arguments *arguments, const Plan *plan, size_t rounds) {
    Method method = choose_method(arguments, plan);
    method.rounds = has_option(arguments, "benchmark_repetitions") ? method.rounds : rounds;
    method.sample_seconds =
        has_option(arguments, "benchmark_min_time") ? method.sample_seconds : 0.01;
    method.spare_seconds = has_option(arguments, "benchmark_min_time") ? 0 : spare_for_a_verdict;
    method.budget = has_option(arguments, "budget") ? method.budget : fmax(method.budget, 20);
    return method;
}
