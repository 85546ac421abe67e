/* A user's own file, with GB_EXERCISE or GB_STAGED_EXERCISE in it, as an exercise. */
#pragma once

#include "bench/app/submissions/exercises/exercise.h"

/* It can be compiled and timed at once, but needs a reference before it can give inputs. */
Exercise user_exercise(const char *path, const char *text, bool is_cpp);

/* Asks its reference, once that is set, for its sizes. */
void outline_exercise(Exercise *exercise);
