/* The order of the tests. The inputs are a seeded list, which is the same on every machine. Only
 * code that is slow in its own CPU time gets fewer, and the session notes which it missed. */
#pragma once

#include "bench/app/submissions/check/climb.h"

/* For `try`: every stage up to the full size, in both builds. `known` holds the numbers that the
 * tracing cannot find. Code that is only too slow at the full size has passed all up to its reach.
 */
Reach check_fully(TestSession *session, const Constants *known);

/* For a command as it was typed: the edge cases, and about `count` inputs in all. With `seconds`,
 * random inputs are left out to keep to about so many. */
void check_command(TestSession *session, int64_t count, double seconds);
