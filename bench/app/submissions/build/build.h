/* From a submission's files to a library, for a function or a study, or else to a program. */
#pragma once

#include "bench/app/submissions/build/submission.h"

/* `exercise` is NULL for a study. This prepares the compiler for the submission's languages. */
void prepare_build(const Submission *submission, const Exercise *exercise);

/* Makes the plain, the sanitized and the traced build of a submission whose kind is known, and sets
 * the other traits. A built-in problem's file finds its own kind. A compile error is its finding.
 */
void build_submission(Submission *submission, const Exercise *exercise);

/* After that. False if it fails. */
bool build_for_counting(const Submission *submission, const Exercise *exercise);

/* The same with ThreadSanitizer. Returns why its reports could not be had or trusted, or NULL. */
const char *build_for_races(const Submission *submission, const Exercise *exercise);
