/* A lone file is timed against the text that it had when it was last accepted in this folder. */
#pragma once

#include "bench/app/submissions/try/try_job.h"

/* The one file that is being worked on, beside any reference. NULL if there are several. */
Submission *lone_file(const TryJob *job);

/* Adds that earlier text as a submission, if the file has changed since. */
void add_previous_attempt(TryJob *job);
/* After the checks: has it timed beside the file, or drops it if it cannot be. */
void align_previous_attempt(TryJob *job);
/* Keeps the file's text if it was accepted. */
void keep_attempt(const TryJob *job);
