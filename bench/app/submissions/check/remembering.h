/* The timing repeats its inputs, so a function that remembers its answers would seem far faster
 * than it is. A repeated call may also be faster for fair reasons: warm caches, learnt branches, or
 * a table that the first call built. So the clock only raises a suspicion. The proof is a count of
 * the blocks of code that ran, which none of those changes once another input of that size has come
 * first. */
#pragma once

#include "bench/app/submissions/check/session.h"

/* `timed` is an input that the timing will use. */
bool is_faster_when_repeated(const TestSession *session, const void *timed, double timeout);

/* `counting` is a build that counts its blocks. Takes over `timed`, which is of this case, and
 * fails the session with it if the function does less work on every input that it has seen before.
 */
void prove_remembering(TestSession *session, const Launch *counting, const gb_case *of,
                       void *timed);
