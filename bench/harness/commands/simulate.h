/* Running this same program under callgrind, once for each entry of a profile. */
#pragma once

#include "bench/harness/commands/selection.h"
#include "bench/harness/profile/callgrind.h"

typedef struct {
    const PlannedCase *planned;
    const gb_variant *variant;
    double seconds;    /* of a native call */
    Simulation result; /* for one call; no instructions where it failed */
} SimulationJob;

/* False, after a message, if a tool is missing or a job failed. */
bool simulate_all(const Arguments *arguments, SimulationJob *jobs, size_t count);

/* The other side: what `profile --simulate CALLS` does. */
Status be_simulated(const Arguments *arguments);
