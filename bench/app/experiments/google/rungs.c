#include "bench/app/experiments/google/rungs.h"

#include "kernels/core/registry.h"

#include <stdlib.h>

enum { INPUTS = 404, SIDE = 18 }; /* as many as gridbench rotates through */

static Instance *pool[INPUTS];
static size_t next_input;

const void *find_rung_to_call(const char *name) {
    const Problem *const problem = find_problem("rectangle");
    for (size_t index = 0; index < INPUTS; index++) {
        if (!pool[index] && !(pool[index] = problem_generate(problem, SIDE, SIDE, 0, index))) {
            abort();
        }
    }
    return find_build("rectangle", name, NULL)->variant;
}

void call_rung(const void *rung) {
    Search search;
    search_init(&search, 1);
    (void)((const Variant *)rung)->solve(pool[next_input++ % INPUTS], &search);
}
