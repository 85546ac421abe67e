/* A submission's flags, as each of its compilations needs them. */
#pragma once

#include "bench/app/submissions/build/submission.h"

/* The user's flags for that language. A folder or a revision reads the paths in them in its own
 * tree. */
Names users_flags(const Submission *submission, Language language);

/* The flags that put the submission's own headers first, and then those beside the exercise.
 * `exercise` may be NULL. */
Names include_flags(const Submission *submission, const Exercise *exercise, const SourceFile *file);

/* The folders that -L names, as absolute paths. */
Names library_folders(const Submission *submission);
