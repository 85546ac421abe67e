/* Watching the core in the middle of a long call. Each millisecond a tick interrupts the call and
 * looks at the core. If a neighbour has come, the call is paused until the core is quiet again.
 * What all that costs is counted, so that it can be taken off the call's time. */
#pragma once

#include "bench/harness/base/system.h"

typedef struct {
    double patience; /* seconds that may still be spent in pauses */
    const Counters *counters;

    double looks;
    double shared_looks;         /* each stands for a whole tick on a shared core */
    double seconds, cpu_seconds; /* that were not the call's */
    double counts[COUNTER_COUNT];
    bool was_disturbed; /* the call did more than compute, so the ticks stopped */
} Pauses;

#define TICK_SECONDS 1e-3

/* The calls between let_ticks_in() and keep_ticks_out() then get the ticks. False if this process
 * cannot have them. */
bool start_pauses(Pauses *pauses);
void end_pauses(Pauses *pauses);
