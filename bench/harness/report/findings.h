/* What a run shows, as sentences. Each names a loss as readily as a gain. */
#pragma once

#include "bench/harness/results/analysis.h"

/* "simd is 9.10× as fast as naive", or NULL where there is nothing to compare. */
const char *finding_text(Span in_case);
/* How the problem's other cases contradict the finding of its first, or "". */
const char *exception_text(Span problem);
/* A variant against the baseline, where it gains most and where it loses most. NULL for the
 * baseline. */
const char *gain_and_loss_text(Span problem, const char *variant);
/* "mine.c is 1.80× faster than naive", or as much of that as the interval supports. */
const char *pace_text(const char *subject, Estimate speedup, const char *object);
/* The chain of rungs that leads to this one, each with its gain. "" if that is one step or none. */
const char *steps_text(Span in_case, const Record *record);
/* Which cache the inputs of a case fit in, or "" if the run does not say. */
const char *working_set_text(const Results *run, const Record *record);

/* The case's ladder. Several files of users are sorted, the fastest first. */
Ladder ranked_ladder(const Results *run, Span in_case);
