/* A user's exercise as a study, for the timing.
 *
 * Theory of operation. The supervisor fills each input's arrays, which takes no code of a user's.
 * Each worker then runs its own submission's make() over its copy of them, so that a submission is
 * timed on its own set-up. collect() and reset() do the stages around each call. */
#pragma once

#include "bench/app/submissions/exercises/exercise.h"

extern const char *const exercise_shapes[]; /* ends with NULL */

/* The case gives the first two sizes. Any others are at their largest. */
Recipe recipe_for_case(const Exercise *exercise, const gb_case *of, uint64_t seed);

/* Without variants or cases. With a NULL library it only serves to plan. */
gb_study exercise_study(const Exercise *exercise, const char *library);

/* As the Exercise's bind() and run(). */
void bind_exercise(void *library, const Pool *pool);
bool run_exercise(gb_call *call);
