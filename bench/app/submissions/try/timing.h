/* Timing the functions and studies that have been checked. */
#pragma once

#include "bench/app/submissions/try/try_job.h"

/* The run is empty if there is nothing to time. STATUS_FAILED if the timing itself failed. */
Status time_functions(TryJob *job, Results *run);
