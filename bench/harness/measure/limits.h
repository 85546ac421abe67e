/* What this machine can do at best, to hold the kernels against. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { ISA_COUNT = 4 };
extern const char *const isa_names[ISA_COUNT]; /* narrowest first */

/* Vector additions a second on one thread, or NAN if this CPU lacks the instruction set. */
double measure_vector_peak(const char *isa);

/* Bytes a second that `threads` threads can read from a buffer of this size, or NAN if it cannot be
 * allocated. */
double measure_bandwidth(size_t bytes, int32_t threads);

/* A size that no cache of this machine holds. */
size_t beyond_caches(void);
