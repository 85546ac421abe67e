/* A first call in a child process, where it can be stopped, may crash, and has memory of its own.
 */
#pragma once

#include "bench/harness/measure/call.h"

typedef enum { PROBE_FINISHED, PROBE_TOO_SLOW, PROBE_FAILED, PROBE_CRASHED } ProbeEnd;

typedef struct {
    ProbeEnd end;
    int signal;         /* that ended a crash, or 0 for an exit */
    double seconds;     /* of a call */
    double peak_memory; /* bytes beyond the input and output; NAN if unknown */
} Probe;

/* Stops the call after `limit` seconds. Copies its output to `output`, unless that is NULL. */
Probe probe_call(Runner runner, void *input, void *output, double limit);

/* Why the probe did not finish, for all but PROBE_TOO_SLOW. Release with free(). */
char *describe_failure(Probe probe);
