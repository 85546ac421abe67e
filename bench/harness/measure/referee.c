#include "bench/harness/measure/referee.h"

#include "bench/harness/base/clock.h"

static const double moment = 0.1; /* seconds that each variant spends on answering */
enum { FEWEST_INPUTS = 4 };

static size_t index_of(const Referee *referee, const gb_variant *variant) {
    return (size_t)(variant - referee->pool->study->variants);
}

const char *fault_of(const Referee *referee, const gb_variant *variant) {
    return referee->faults[index_of(referee, variant)];
}

/* Takes over `fault`. */
static void blame(Referee *referee, const gb_variant *variant, char *fault) {
    if (fault_of(referee, variant)) {
        free(fault);
    } else {
        referee->faults[index_of(referee, variant)] = fault;
    }
}

Probe referee_probe(Referee *referee, Runner runner) {
    Probe **const known = &referee->probes[index_of(referee, runner.variant)];
    if (runner.threads == 1 && *known) {
        return **known;
    }
    const Probe probe = forecast_probe(referee->forecast, runner, referee->of,
                                       referee->pool->inputs[0], NULL, referee->call_limit);
    if (runner.threads == 1) {
        *known = zeroed(1, sizeof probe);
        **known = probe;
    }
    if ((probe.end == PROBE_FAILED || probe.end == PROBE_CRASHED) && !interrupted()) {
        blame(referee, runner.variant, describe_failure(probe));
    }
    return probe;
}

/* Takes over `output`, and makes it the expected one if it agrees with itself. */
static bool adopt(Referee *referee, const gb_variant *author, size_t input, void *output) {
    if (!outputs_agree(referee->pool->study, referee->pool->inputs[input], output, output)) {
        blame(referee, author, format_text("invalid answer on input %zu", input + 1));
        free(output);
        return false;
    }
    free(referee->expected[input]);
    referee->expected[input] = output;
    referee->authors[input] = author;
    return true;
}

static void *copy_output(const Pool *pool, size_t input, const void *output) {
    const size_t size = output_size(pool->study, pool->inputs[input]);
    return memcpy(zeroed(1, size + 1), output, size);
}

static bool ask(Referee *referee, const gb_variant *variant, size_t input) {
    const Pool *const pool = referee->pool;
    void *const output = zeroed(1, output_size(pool->study, pool->inputs[input]) + 1);
    if (!call_once((Runner){pool->study, variant, 1}, pool->inputs[input], output).succeeded) {
        blame(referee, variant, describe_failure((Probe){.end = PROBE_FAILED}));
        free(output);
        return false;
    }
    return adopt(referee, variant, input, output);
}

static void hold_against_expected(Referee *referee, const gb_variant *variant, size_t input,
                                  const void *output) {
    const Pool *const pool = referee->pool;
    if (!outputs_agree(pool->study, pool->inputs[input], referee->expected[input], output)) {
        blame(referee, variant,
              format_text("wrong answer on input %zu: it disagrees with %s", input + 1,
                          referee->authors[input]->name));
    }
}

/* The arbiter replaces the disputed output, whose author is then checked like anyone else. */
static void appeal(Referee *referee, size_t input) {
    const gb_variant *const author = referee->authors[input];
    void *const disputed = copy_output(referee->pool, input, referee->expected[input]);
    if (ask(referee, referee->arbiter, input)) {
        hold_against_expected(referee, author, input, disputed);
    }
    free(disputed);
}

void referee_check(Referee *referee, const gb_variant *variant, size_t input, bool succeeded) {
    const Pool *const pool = referee->pool;
    const void *const output = pool->outputs[input];
    if (!succeeded) {
        blame(referee, variant, describe_failure((Probe){.end = PROBE_FAILED}));
    } else if (!referee->expected[input]) {
        (void)adopt(referee, variant, input, copy_output(pool, input, output));
    } else if (!outputs_agree(pool->study, pool->inputs[input], referee->expected[input], output)) {
        if (referee->arbiter && referee->authors[input] != referee->arbiter) {
            appeal(referee, input);
        }
        hold_against_expected(referee, variant, input, output);
    }
}

/* Returns how many inputs have an answer afterwards. */
static size_t answer_some(Referee *referee, const gb_variant *variant, size_t answered) {
    if (variant->unavailable || !variant_takes(variant, referee->of)) {
        return answered;
    }
    const Probe probe = referee_probe(referee, (Runner){referee->pool->study, variant, 1});
    if (probe.end != PROBE_FINISHED || (referee->arbiter && probe.seconds > moment)) {
        return answered;
    }
    const double deadline = wall_seconds() + moment;
    while (answered < referee->pool->count && ask(referee, variant, answered)) {
        referee->arbiter = referee->arbiter ? referee->arbiter : variant;
        answered++;
        if (wall_seconds() + probe.seconds > deadline) {
            break;
        }
    }
    return answered;
}

Referee referee_open(Pool *pool, const gb_case *of, Forecast *forecast, double call_limit) {
    const gb_study *const study = pool->study;
    Referee referee = {pool,
                       of,
                       forecast,
                       call_limit,
                       .expected = zeroed(pool->count, sizeof(void *)),
                       .authors = zeroed(pool->count, sizeof(gb_variant *)),
                       .input_count = pool->count,
                       .faults = zeroed(study->variant_count, sizeof(char *)),
                       .probes = zeroed(study->variant_count, sizeof(Probe *))};
    size_t answered = 0;
    for (size_t index = 0; index < study->variant_count && answered < pool->count && !interrupted();
         index++) {
        answered = answer_some(&referee, &study->variants[index], answered);
    }
    if (!pool->borrowed) {
        pool_shrink(pool, answered > FEWEST_INPUTS ? answered : FEWEST_INPUTS);
    }
    return referee;
}

void referee_close(Referee *referee) {
    for (size_t input = 0; input < referee->input_count; input++) {
        free(referee->expected[input]);
    }
    for (size_t index = 0; index < referee->pool->study->variant_count; index++) {
        free(referee->faults[index]);
        free(referee->probes[index]);
    }
    free(referee->expected);
    free(referee->authors);
    free(referee->faults);
    free(referee->probes);
}
