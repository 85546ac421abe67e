/* One use of `try`: what was asked for, and the submissions as far as they have come. */
#pragma once

#include "bench/app/submissions/build/submission.h"
#include "bench/app/submissions/exercises/exercise.h"
#include "bench/app/submissions/race/rows.h"
#include "bench/harness/measure/turn.h"
#include "bench/harness/results/results.h"

typedef struct {
    RowFormat format;
    uint64_t seed;
    const char *replay; /* an input to check first, or NULL */
    bool profiles;
    double threshold; /* a fraction, or NAN */
    bool names_sizes; /* else each submission is timed at the largest that it can do */
    bool names_variants, names_threads;
    Names inputs;        /* from --input */
    double longest_call; /* seconds; the timing may wait so long for a first call */
    Arguments selection; /* for the harness, which reads the options that it shares with `run` */
} TryOptions;

typedef struct TryJob TryJob;
typedef Status (*ProgramUse)(const Program *program, void *state);

/* What is tried: a built-in problem, a user's exercise or a study. The command line decides it,
 * once. */
typedef struct {
    const Kind *kind;   /* of its submissions, unless building one shows another */
    bool has_reference; /* the first submission gives the right outputs */
    bool has_rungs;     /* gridbench's own variants, which are timed beside the submissions */

    /* Returns the finding against the reference or the exercise, if there is one. */
    const Finding *(*check)(TryJob *job);
    /* Calls `use` on a program whose variants are the submissions' code. */
    Status (*with_program)(const TryJob *job, ProgramUse use, void *state);
    /* Confines a worker and readies it for a variant. Returns as on_worker_start() says. */
    double (*prepare_worker)(const TryJob *job, Runner runner, const Pool *pool);
    /* What follows the first timing, which took so many seconds. */
    void (*follow_timing)(TryJob *job, Results *run, double seconds);
    void (*print_tables)(const TryJob *job, const Results *run);
} Subject;

struct TryJob {
    TryOptions options;
    const Subject *subject;
    Exercise *exercise; /* NULL for a study */
    Submissions submissions;
    Plan named_cases; /* what --size, --shape and --input choose, with the inputs from files */
    size_t look;      /* the gate's latest, as risk_at_look() has it */

    /* Each build of a study is loaded by a process of its own, which has its own copy of the job.
     */
    const Submission *build;
    size_t other_builds;
    Observer turns; /* zero unless it takes turns with those */
};

/* The submission that the others are held against, or NULL where the rungs serve for that. */
static inline Submission *reference_in(const TryJob *job) {
    const bool has_one = job->subject->has_reference || !isnan(job->options.threshold);
    return has_one ? job->submissions.items : NULL;
}

/* NULL for a rung's record. */
Submission *submission_of(const TryJob *job, const Record *record);
bool is_timed_at(const TryJob *job, const Submission *submission, const gb_case *of);
/* Input number `index` of the pool that the timing uses for this case. */
void *timed_input(const TryJob *job, const gb_case *of, size_t index);
