/* Which arrays an exercise's make() asks for. The process that supervises the timing must know
 * that, but may load no code of a user's: a library can change the floating-point mode, or bring
 * its own runtime, and every worker would inherit that. So a server process runs make() for it. */
#pragma once

#include "bench/app/submissions/runtime/maker.h"

typedef struct {
    Recipe recipe;             /* with the seed that was found */
    Array arrays[MOST_ARRAYS]; /* whose pointers mean nothing, but for being NULL or not */
    size_t array_count;
    double relative, absolute;
    double held_bytes; /* that make() and prepare() allocate */
    char refusal[400]; /* why there is no such input, or "" */
} Layout;

/* `library` is the reference's. Dies if there is no such input. */
Layout layout_of(const char *library, Recipe recipe);

/* For a Maker of the timing, whose arrays start on a cache line. */
void *allocate_aligned(const Maker *maker, const Array *array);
void *allocate_call(const gb_exercise *exercise);
