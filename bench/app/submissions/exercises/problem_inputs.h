/* Inputs to try a program on: within the contest's limits, and within the user's. */
#pragma once

#include "bench/app/submissions/exercises/exercise.h"
#include "kernels/core/problem.h"

typedef struct {
    const Problem *problem;
    Range rows, columns, parameters[MOST_PARAMETERS], layers[MOST_LAYERS];
    bool beyond_contest; /* so its rules on the cells need not hold */
} Limits;

/* The contest's, but up to this size, as far as gridbench goes. Dies if no input is that small. */
Limits narrow_limits(const Problem *problem, int64_t most_rows, int64_t most_columns,
                     int64_t largest_value);

/* The contest's own, at the allowed size that is nearest to this one. */
Limits contest_limits(const Problem *problem, int64_t most_rows, int64_t most_columns);
/* The same, but with no side above this one, unless it has to be. */
Limits limits_up_to(Limits limits, int64_t side);
/* Whatever gridbench accepts. */
Limits own_limits(const Problem *problem);
bool within_limits(const Limits *limits, const Instance *instance);

/* How many inputs a stage has, other than the known and the random ones. */
int64_t count_inputs(const Problem *problem, Stage stage);
/* NULL where such an input would break a rule. */
Instance *draw_input(const Limits *limits, TestSet set, int64_t index);
