/* The list of inputs on which a user's exercise is checked. */
#pragma once

#include "bench/app/submissions/exercises/exercise.h"

/* As the Exercise's count_in() and draw(). */
int64_t count_recipes(const Exercise *exercise, TestSet set);
void *draw_recipe(const Exercise *exercise, TestSet set, int64_t index);
