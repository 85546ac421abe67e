/* The order of the tests. */
#pragma once

#include "bench/app/submissions/check/session.h"

#define TIME_LIMIT 10.0 /* seconds for one input */

/* For `try`: every stage up to the full size, in both builds. Returns the largest side at which the
 * code is quick enough to time, and the seconds of a call there. Code that is only too slow at the
 * full size has passed everything up to that side. */
typedef struct {
    int64_t side;
    double seconds;
    double bytes; /* that go in and out */
} Reach;
Reach check_fully(TestSession *session);

/* For a command as it was typed: the edge cases, and about `count` inputs in all. With `seconds`,
 * random inputs are skipped to keep to about so many. */
void check_command(TestSession *session, int64_t count, double seconds);
