/* From the way in which a process ended, and what it said, to a verdict. */
#pragma once

#include "bench/app/submissions/sandbox/launch.h"

/* ACCEPTED if it ended with status 0, within its limits. */
Finding diagnose_ending(const Launch *launch, const Process *process);

/* Whether a sanitizer reported why it ended. */
bool has_report(const Process *process);

/* The lines of its standard error that say what happened, or else the last few. */
const char *gist_of_errors(const Process *process);
/* The start of some output, made printable. */
const char *excerpt_of(Capture capture);
