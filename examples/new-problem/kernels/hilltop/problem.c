/* hilltop: the greatest sum of a 2 x 2 square, where a cell beyond the edge counts as 0. */
#include "kernels/core/problem.h"

const Problem hilltop_problem = {
    .name = "hilltop",
    .summary = "Find the 2 x 2 square with the greatest sum.",
    .rows = {"N", .limit = {1, 10000}, .contest = {1, 100}},
    .columns = {"M", .limit = {1, 10000}, .contest = {1, 100}},
    .layers = {{"a height", .limit = {0, VALUE_LIMIT}, .contest = {0, 1000}}},
    .layer_count = 1,
};
