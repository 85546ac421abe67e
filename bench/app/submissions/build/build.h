/* From a submission's sources to a library, for a function or a study, or else to a program. */
#pragma once

#include "bench/app/submissions/build/submission.h"
#include "bench/app/submissions/exercises/exercise.h"

typedef enum {
    PLAIN_BUILD, /* which is both checked and timed */
    SANITIZED_BUILD,
    COUNTING_BUILD, /* counts the blocks of code that it runs */
} BuildKind;

/* `exercise` is NULL for a study. This prepares the compiler for the submission's languages. */
void prepare_build(const Submission *submission, const Exercise *exercise);

/* Makes the plain and the sanitized build, and sets the traits. A compile error is its finding. */
void build_submission(Submission *submission, const Exercise *exercise);
/* After that. False if it fails. */
bool build_for_counting(const Submission *submission, const Exercise *exercise);

const char *built_file(const Submission *submission, BuildKind kind);
