#include "bench/app/submissions/try/try_job.h"

void *timed_input(const TryJob *job, const gb_case *of, size_t index) {
    const Exercise *const exercise = job->exercise;
    FOR_CASES(planned, &job->named_cases) {
        if (planned->input_count && planned->of.rows == of->rows &&
            planned->of.columns == of->columns) {
            return exercise->shrink(exercise, planned->inputs[index % planned->input_count],
                                    (ShrinkGoal){0}); /* with no time, a copy */
        }
    }
    uint64_t state = job->options.seed, seed = 0;
    for (size_t step = 0; step <= index; step++) {
        seed = gb_random(&state);
    }
    return exercise->generate(exercise, of, seed);
}

Submission *submission_of(const TryJob *job, const Record *record) {
    FOR_SUBMISSIONS(submission, &job->submissions) {
        if (same_text(submission->name, record->variant) &&
            (!submission->study || same_text(submission->study, record->problem))) {
            return submission;
        }
    }
    return NULL;
}

static bool has_size(const Submission *submission, const gb_case *of) {
    return submission->traits.size.rows == of->rows &&
           submission->traits.size.columns == of->columns;
}

/* Whatever is held against the reference needs a size in common with it. */
bool is_timed_at(const TryJob *job, const Submission *submission, const gb_case *of) {
    const Submission *const reference = reference_in(job);
    return is_ranked(submission) &&
           (job->options.names_sizes || has_size(submission, of) || submission == reference ||
            (reference && has_size(reference, of) && submission->traits.size.rows >= of->rows &&
             submission->traits.size.columns >= of->columns));
}
