/* A user's exercise as a study, for the timing. This runs the user's make(), so only a confined
 * process may generate its inputs. */
#pragma once

#include "bench/app/submissions/exercises/exercise.h"

extern const char *const exercise_shapes[]; /* ends with NULL */

/* The case gives the first two sizes. Any others are at their largest. */
Recipe recipe_for_case(const Exercise *exercise, const gb_case *of, uint64_t seed);

/* Without variants or cases. With a NULL library it loads nothing, and only serves to plan. */
gb_study exercise_study(const Exercise *exercise, const char *library);

/* As the Exercise's bind() and run(). */
bool bind_exercise(void *library);
bool run_exercise(gb_call *call);
