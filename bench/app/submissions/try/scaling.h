/* The profile counts one thread, and so cannot see what threads do to each other. The timing can.
 */
#pragma once

#include "bench/app/submissions/try/try_job.h"

/* Adds to each threaded submission's profile how it scales. Where more threads lose, they become
 * its bottleneck. */
void explain_scaling(Results *run);
