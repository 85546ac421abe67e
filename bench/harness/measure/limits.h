/* What one thread of this machine can do at best, to hold the kernels against. */
#pragma once

#include <instruction_sets.h>
#include <stddef.h>

#define COUNT_ISA(name, bytes, attribute, runs) +1
enum { ISA_COUNT = 0 INSTRUCTION_SETS(COUNT_ISA) };
extern const char *const isa_names[ISA_COUNT]; /* narrowest first */

/* Vector additions a second, or 0 if this CPU lacks the instruction set. */
double measure_vector_peak(size_t isa);

/* Bytes a second that can be read from a buffer of this size, or NAN if it cannot be allocated. */
double measure_bandwidth(size_t bytes);

/* A size that no cache of this machine holds. */
size_t beyond_caches(void);
