#include "bench/app/verifier.h"

#include "bench/harness/measure/team.h"

#include <stdio.h>

enum { MOST_CHECKED_THREADS = 3 };

/* One input's state. */
typedef struct {
    const char *name;
    const gb_case *of;
    void *input, *output, *expected;
    Known known;
    const gb_variant *reference; /* that gave `expected` */
    Names skipped;
    size_t checks;
} Examination;

static Probe attempt(Checker *checker, Examination *exam, Runner runner) {
    if (!runner.variant->operations ||
        runner.variant->operations(exam->of->rows, exam->of->columns) > 1e6) {
        return forecast_probe(&checker->forecast, runner, exam->of, exam->input, exam->output,
                              checker->budget);
    }
    const bool succeeded =
        call_once(runner, exam->input, exam->output).succeeded; /* cheaper than a fork */
    (void)team_start(runner.threads);
    team_park();
    return (Probe){.end = succeeded ? PROBE_FINISHED : PROBE_FAILED};
}

/* Release with free(). NULL if the output is right. */
static char *find_fault(Examination *exam, Runner runner) {
    if (exam->known.holds && !exam->known.holds(exam->output, exam->known.answer)) {
        return format_text("wrong answer");
    }
    if (exam->reference) {
        return outputs_agree(runner.study, exam->input, exam->expected, exam->output)
                   ? NULL
                   : format_text("wrong answer: it disagrees with %s", exam->reference->name);
    }
    if (!outputs_agree(runner.study, exam->input, exam->output, exam->output)) {
        return format_text("wrong answer: its moves do not reach its score");
    }
    memcpy(exam->expected, exam->output, output_size(runner.study, exam->input));
    exam->reference = runner.variant;
    return NULL;
}

static bool is_chosen(const Checker *checker, const gb_variant *variant) {
    return checker->variants.count == 0 || names_contain(&checker->variants, variant->name);
}

static void check_build(Checker *checker, Examination *exam, const gb_study *study,
                        const gb_variant *variant) {
    for (int32_t threads = 1; threads <= (variant->threaded ? MOST_CHECKED_THREADS : 1);
         threads++) {
        const Runner runner = {study, variant, threads};
        const Probe probe = attempt(checker, exam, runner);
        if (probe.end == PROBE_TOO_SLOW) {
            names_add_once(&exam->skipped, variant->name);
            checker->skips++;
            return;
        }
        char *const fault =
            probe.end == PROBE_FINISHED ? find_fault(exam, runner) : describe_failure(probe);
        if (fault) {
            clear_progress();
            printf("FAILED %s: %s (%s, %d thread%s): %s\n", exam->name, variant->name,
                   variant_isa(variant), threads, threads > 1 ? "s" : "", fault);
            checker->failures++;
        }
        free(fault);
        exam->checks += is_chosen(checker, variant);
    }
}

void check_input(Checker *checker, const gb_study *study, const char *name, const gb_case *of,
                 void *input, Known known) {
    const size_t size = output_size(study, input);
    Examination exam = {name, of, input, zeroed(1, size), zeroed(1, size), .known = known};
    show_progress("%s", name);
    bool is_wanted = false;
    for (const gb_variant *variant = study->variants;
         variant < study->variants + study->variant_count; variant++) {
        const bool can_run = !variant->unavailable && variant_takes(variant, of);
        is_wanted |= can_run && is_chosen(checker, variant);
        if (can_run && (is_chosen(checker, variant) || (!known.holds && !exam.reference))) {
            check_build(checker, &exam, study, variant);
        }
    }
    clear_progress();
    for (size_t index = 0; index < exam.skipped.count; index++) {
        printf(index ? "%.0s, %s" : "skipped on %s, over the budget: %s", name,
               exam.skipped.items[index]);
    }
    fputs(exam.skipped.count ? "\n" : "", stdout);
    if (exam.checks == 0 && is_wanted) {
        printf("FAILED %s: no variant checked it; raise --budget\n", name);
        checker->failures++;
    }
    checker->cases += is_wanted;
    checker->checks += exam.checks;
    names_free(&exam.skipped);
    free(exam.output);
    free(exam.expected);
}
