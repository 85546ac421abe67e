#include "bench/app/submissions/try/rates.h"

#include "bench/app/submissions/exercises/exercise_study.h"

static bool leaves_early(const Submission *submission, const Record *record) {
    for (size_t shape = 0; submission && exercise_shapes[shape]; shape++) {
        if (same_text(record->shape, exercise_shapes[shape])) {
            return submission->traits.early_shapes >> shape & 1;
        }
    }
    return false;
}

void correct_rates(const TryJob *job, Results *run) {
    const double fastest_core = 1e12; /* bytes per second, which is more than any cache delivers */
    FOR_EACH(record, run->records, run->count) {
        Metrics *const metrics = &record->metrics;
        metrics->working_set_bytes = working_set_of(record);
        if (leaves_early(submission_of(job, record), record) ||
            metrics->items_per_second > fastest_core * (double)record->threads) {
            metrics->items_per_second = NAN;
        }
        metrics->bytes_per_second = metrics->items_per_second;
    }
}

const char *early_exit_text(const TryJob *job, Span in_case) {
    FOR_RECORDS(record, in_case) {
        const Submission *const submission = submission_of(job, record);
        if (record->status != TIMED || !leaves_early(submission, record)) {
            continue;
        }
        const int32_t shape = submission->traits.longest_shape;
        return arena_printf(
            "The time of %s does not grow with the size, so it has no rate. %s", submission->name,
            shape < 0 ? "It reads only a small part of its arrays, whatever their shape."
                      : arena_printf(
                            "On these inputs it leaves early. On those of --shape %s it does not.",
                            exercise_shapes[shape]));
    }
    return NULL;
}
