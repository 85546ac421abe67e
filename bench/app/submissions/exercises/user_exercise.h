/* A user's own file, with GB_EXERCISE in it, as an exercise. */
#pragma once

#include "bench/app/submissions/build/submission.h"
#include "bench/app/submissions/exercises/exercise.h"

/* It can be compiled and timed at once, but needs a reference before it can give inputs. */
Exercise user_exercise(SourceFile source);

/* Takes the reference that has been built, and asks it for the exercise's sizes. */
void set_reference(Exercise *exercise, const Launch *plain, const Launch *sanitized);
