/* rectangle's rungs at the contest's size, for a program in C++. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/* Returns the widest build of that rung, after making the inputs if this is the first call. */
const void *find_rung_to_call(const char *name);

/* Solves the next input of the pool. */
void call_rung(const void *rung);

#ifdef __cplusplus
}
#endif
