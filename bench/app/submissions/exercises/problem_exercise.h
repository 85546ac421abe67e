/* A built-in problem as an exercise. Its inputs are instances. */
#pragma once

#include "bench/app/answer.h"
#include "bench/app/submissions/exercises/problem_inputs.h"

enum { MOST_CELLS_SHOWN = 1500 };

/* `ladder` is the problem's study, or NULL if no function is to be timed. */
Exercise problem_exercise(Limits limits, const gb_study *ladder, AnswerForm picture);

/* A correct, plain file to start from. Dies if the problem has none. */
const char *template_of(const Problem *problem);
