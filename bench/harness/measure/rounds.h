/* The rounds of one case. Each gives every entry a fresh process and times it once, in slices that
 * are shuffled among the others', so that whatever disturbs the machine disturbs them all.
 *
 * Theory of operation. A round first sweeps through all its slices, and never waits. That gives
 * each entry a sample on the core as it is, shared or not, and often enough quiet pieces for a
 * quiet time too. An entry that still needs quiet times then has pieces timed again. What is
 * missing after the last round can be made up, again in fresh processes. */
#pragma once

#include "bench/harness/measure/turn.h"

/* Spends up to `patience` seconds more on getting quiet times, and returns how many it spent. After
 * an interrupt, the round does not count. */
double run_round(TimedCase *timed, Observer observer, double patience);

/* The same for a round that is over, to which it only adds quiet times. Returns 0 if no entry needs
 * any, or if the round would take longer than `patience`. */
double make_up_round(TimedCase *timed, Observer observer, double patience);

/* Whether the entry has enough quiet times for its record to be a quiet one. */
bool is_settled(const TimedCase *timed, const TimedEntry *entry);
/* Whether some entry that the probe can vouch for is not. */
bool needs_quiet_times(const TimedCase *timed);

/* About how long a round takes without any waiting. */
double round_seconds(const TimedCase *timed);
