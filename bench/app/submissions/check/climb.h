/* Trying ever larger inputs, to find how far someone's code can go. */
#pragma once

#include "bench/app/submissions/check/session.h"

/* The largest side at which the code is quick enough to time, and the seconds of a call there. */
typedef struct {
    int64_t side;
    double seconds;
} Reach;

/* Sets `is_too_slow` if the code runs out of time at the full size, which is no failure yet. */
Reach climb_to_full_size(TestSession *session, bool *is_too_slow);
