#include "bench/harness/commands/selection.h"

static void read_sample_length(Method *method, const char *text) {
    static const char name[] = "benchmark_min_time";
    const size_t length = strlen(text);
    const bool has_unit = length > 1 && strchr("sx", text[length - 1]);
    char *const number = checked(strndup(text, length - has_unit));
    if (has_unit && text[length - 1] == 'x') {
        method->sample_calls = parse_integer(name, number, 1, 1000000000);
    } else {
        method->sample_seconds = parse_number(name, number, 0, 3600);
    }
    free(number);
}

/* Whoever names a size, an input or a variant wants it timed, and will wait longer. */
static double default_budget(const Arguments *arguments) {
    if (option_text(arguments, "size", NULL) || option_text(arguments, "input", NULL) ||
        option_text(arguments, "variant", NULL)) {
        return 40;
    }
    return option_choice(arguments, "suite", "quick,full") == 1 ? 20 : 5;
}

Method choose_method(const Arguments *arguments) {
    enum { USUAL_ROUNDS = 15 };
    Method method = {.rounds = (size_t)option_integer(arguments, "benchmark_repetitions",
                                                      USUAL_ROUNDS, 1, 100000),
                     .seed = option_seed(arguments)};
    read_sample_length(&method, option_text(arguments, "benchmark_min_time", "0.01"));
    /* Asking for more calls must not, by itself, get a variant skipped. */
    const double calls =
        (double)method.rounds * (double)(method.sample_calls ? method.sample_calls : 1);
    const double budget =
        default_budget(arguments) * (calls > USUAL_ROUNDS ? calls / USUAL_ROUNDS : 1);
    method.budget = option_number(arguments, "budget", budget, 0.001, 1e6);
    return method;
}
