/* The further checks for code that starts threads. A data race is two threads using the same memory
 * with nothing to order them, where at least one writes. It gives a wrong answer only now and then,
 * so ThreadSanitizer is asked, which sees the missing order on every run. */
#pragma once

#include "bench/app/submissions/check/check.h"

/* Comes after the other checks, and may give their failure its true cause. Returns why races could
 * not be checked, or NULL. */
const char *check_threads(TestSession *session, const Submission *submission, Reach reach);
