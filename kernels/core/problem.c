#include "kernels/core/problem.h"

#include <stdio.h>
#include <string.h>

const char *problem_check_size(const Problem *problem, int64_t rows, int64_t columns) {
    if (rows < 1 || columns < 1) {
        return "each side must be at least 1";
    }
    if (problem->header_count == 1 && rows != columns) {
        return "the grid must be square";
    }
    return problem->check_size(rows, columns);
}

int32_t problem_shape_count(const Problem *problem) {
    int32_t count = 0;
    while (problem->shapes[count]) {
        count++;
    }
    return count;
}

int32_t problem_find_shape(const Problem *problem, const char *name) {
    for (int32_t shape = 0; problem->shapes[shape]; shape++) {
        if (!name || strcmp(name, problem->shapes[shape]) == 0) {
            return shape;
        }
    }
    return -1;
}

Instance *problem_generate(const Problem *problem, int32_t rows, int32_t columns, int32_t shape,
                           uint64_t seed) {
    Instance *const instance = instance_create(problem, rows, columns);
    if (instance) {
        problem->generate(instance, shape, &seed);
    }
    return instance;
}

static bool fits(const Field *field, int32_t value, char *reason, size_t reason_size) {
    if (in_range(value, field->contest)) {
        return true;
    }
    snprintf(reason, reason_size, "the contest has %s in %d..%d, found %d", field->name,
             field->contest.low, field->contest.high, value);
    return false;
}

bool problem_fits_contest(const Instance *instance, char *reason, size_t reason_size) {
    const Problem *const problem = instance->problem;
    const int32_t header[] = {instance->rows, instance->columns, instance->cost};
    for (int32_t field = 0; field < min32(problem->header_count, HEADER_FIELDS); field++) {
        if (!fits(&problem->header[field], header[field], reason, reason_size)) {
            return false;
        }
    }
    for (int32_t layer = 0; layer < problem->layer_count; layer++) {
        for (int64_t cell = 0; cell < instance_cells(instance); cell++) {
            if (!fits(&problem->layers[layer], instance_get(instance, layer, cell), reason,
                      reason_size)) {
                return false;
            }
        }
    }
    const char *const broken = problem->check_contest ? problem->check_contest(instance) : NULL;
    if (broken) {
        snprintf(reason, reason_size, "%s", broken);
    }
    return !broken;
}

bool problem_confirms(const Instance *instance, Solution solution) {
    const Moves *const moves = instance->problem->moves;
    Witness witness = {0};
    const bool confirmed = solution.score != NO_SCORE &&
                           moves->build(instance, solution, &witness) &&
                           moves->replay(instance, &witness) == solution.score;
    witness_free(&witness);
    return confirmed;
}
