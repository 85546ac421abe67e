/* Running a variant, for tests. */
#pragma once

#include "kernels/core/registry.h"
#include "kernels/core/shapes.h"
#include "kernels/flipmaze/flipmaze.h"
#include "kernels/signpath/signpath.h"

static inline Solution solve_with(const Build *build, const Instance *instance, int32_t threads) {
    Search search;
    search_init(&search, threads);
    return build->variant->solve(instance, &search) == SOLVED ? search.solution
                                                              : (Solution){NO_SCORE};
}

/* Fills a lab with walls and viruses at densities drawn afresh, so that every kind of cut occurs.
 */
static inline void scramble_lab(Instance *lab, uint64_t *random) {
    const int32_t walls = random_between(random, 0, 45), cells = (int32_t)instance_cells(lab);
    for (int32_t cell = 0; cell < cells; cell++) {
        lab->values[cell] = random_chance(random, walls);
    }
    for (int32_t viruses = random_between(random, 0, 1 << random_between(random, 0, 4));
         viruses > 0; viruses--) {
        lab->values[random_between(random, 0, cells - 1)] = 2;
    }
    while (lab->problem->check_cells(lab)) {
        lab->values[random_between(random, 0, cells - 1)] = 0;
    }
}
