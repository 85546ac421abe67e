#include "bench/harness/measure/forecast.h"

#include "bench/harness/base/support.h"

#include <math.h>

/* A prediction may be off by this factor, so anything nearer to the limit is tried in full. */
static const double doubt = 4;
static const double moment = 0.02; /* seconds; enough for an input that happens to be easy */

/* Learns a new variant's pace on the study's first case, if that is the smaller one. */
static Pace *pace_of(Forecast *forecast, Runner runner, double operations, double limit) {
    for (size_t index = 0; index < forecast->count; index++) {
        if (forecast->paces[index].variant == runner.variant) {
            return &forecast->paces[index];
        }
    }
    const gb_study *const study = runner.study;
    const gb_case *const first = &study->cases[0];
    Pace pace = {runner.variant, runner.variant->operations(first->rows, first->columns), NAN};
    void *const input = pace.operations * doubt < operations && variant_takes(runner.variant, first)
                            ? study->generate(first, 0, study->data)
                            : NULL;
    if (input) {
        const Probe probe = probe_call((Runner){study, runner.variant, 1}, input, NULL, limit);
        pace.seconds = probe.end == PROBE_FINISHED ? probe.seconds : NAN;
        destroy_input(study, input);
    }
    APPEND(forecast->paces, forecast->count, pace);
    return &forecast->paces[forecast->count - 1];
}

Probe forecast_probe(Forecast *forecast, Runner runner, const gb_case *of, void *input,
                     void *output, double limit) {
    if (!runner.variant->operations) {
        Probe probe = probe_call(runner, input, output, limit);
        probe.seconds = probe.end == PROBE_TOO_SLOW ? NAN : probe.seconds;
        return probe;
    }
    const double operations = runner.variant->operations(of->rows, of->columns);
    Pace *const pace = pace_of(forecast, runner, operations, limit);
    const double predicted = pace->seconds * operations / pace->operations / runner.threads;
    Probe probe =
        probe_call(runner, input, output, predicted > doubt * limit ? fmin(moment, limit) : limit);
    if (probe.end == PROBE_TOO_SLOW) {
        probe.seconds = predicted > limit ? predicted : NAN;
    } else if (probe.end == PROBE_FINISHED && runner.threads == 1 &&
               (isnan(pace->seconds) || operations >= pace->operations)) {
        *pace = (Pace){runner.variant, operations, probe.seconds};
    }
    return probe;
}

void forecast_free(Forecast *forecast) {
    free(forecast->paces);
}
