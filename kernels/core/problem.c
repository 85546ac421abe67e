#include "kernels/core/problem.h"

#include "kernels/core/shapes.h"

#include <string.h>

const char *problem_check_size(const Problem *problem, int64_t rows, int64_t columns) {
    if (rows < 1 || columns < 1) {
        return "each side must be at least 1";
    }
    if (problem->square && rows != columns) {
        return "the grid must be square";
    }
    const char *const broken = problem->check_size ? problem->check_size(rows, columns) : NULL;
    if (!broken && !(in_range(rows, problem->rows.limit) &&
                     in_range(columns, columns_field(problem)->limit))) {
        return "a side is beyond this problem's limits";
    }
    return broken;
}

const char *const *problem_shapes(const Problem *problem) {
    static const char *const only_uniform[] = {"uniform", NULL};
    return problem->shapes ? problem->shapes : only_uniform;
}

int32_t problem_shape_count(const Problem *problem) {
    int32_t count = 0;
    while (problem_shapes(problem)[count]) {
        count++;
    }
    return count;
}

int32_t problem_find_shape(const Problem *problem, const char *name) {
    for (int32_t shape = 0; problem_shapes(problem)[shape]; shape++) {
        if (!name || strcmp(name, problem_shapes(problem)[shape]) == 0) {
            return shape;
        }
    }
    return -1;
}

static void generate_uniform(Instance *instance, uint64_t *random) {
    const Problem *const problem = instance->problem;
    for (int32_t index = 0; index < problem->parameter_count; index++) {
        const Range range = problem->parameters[index].contest;
        instance->parameters[index] = random_between(random, range.low, range.high);
    }
    for (int32_t layer = 0; layer < problem->layer_count; layer++) {
        const Range range = problem->layers[layer].contest;
        for (int64_t cell = 0; cell < instance_cells(instance); cell++) {
            instance_set(instance, layer, cell, random_between(random, range.low, range.high));
        }
    }
}

Instance *problem_generate(const Problem *problem, int32_t rows, int32_t columns, int32_t shape,
                           uint64_t seed) {
    Instance *const instance = instance_create(problem, rows, columns);
    if (instance && problem->generate) {
        problem->generate(instance, shape, &seed);
    } else if (instance) {
        generate_uniform(instance, &seed);
    }
    return instance;
}

double count_cells(int64_t rows, int64_t columns) {
    return (double)rows * (double)columns;
}

bool problem_confirms(const Instance *instance, Solution solution) {
    const Moves *const moves = instance->problem->moves;
    Witness witness = {0};
    const bool confirmed = solution.score != NO_SCORE &&
                           (!moves || (moves->build(instance, solution, &witness) &&
                                       moves->replay(instance, &witness) == solution.score));
    witness_free(&witness);
    return confirmed;
}
