/* Cut vertices on threads: cut_vertex.c with one pragma. The threads share the graph, which they
 * only read.
 *
 * Invariant: each first wall runs on exactly one thread. O(cells^3 / threads). */
#include "kernels/lab/parts/infection.h"

/* Pairs one wall with every later one. False when memory runs out. */
static bool try_first_wall(const Infection *infection, int32_t first, Search *search) {
    Visit *const visits = visits_allocate(infection);
    if (!visits) {
        return false;
    }
    for (int32_t second = first + 1; second < infection->count; second++) {
        (void)offer_third_wall(infection, visits, first, second, search);
    }
    free(visits);
    return true;
}

static Outcome solve(const Instance *instance, Search *search) {
    Infection infection;
    if (!infection_build(&infection, instance)) {
        return OUT_OF_MEMORY;
    }
    const int32_t count = infection.count > NEW_WALLS ? infection.count : 0;
    if (count == 0) {
        infection_seal(&infection, search);
    }
    bool allocated = true;
#pragma omp parallel for num_threads(search->threads) schedule(runtime) reduction(& : allocated)
    for (int32_t first = 0; first < count; first++) {
        if (search_takes(search, first, count)) {
            allocated &= try_first_wall(&infection, first, search);
        }
    }
    free(infection.vertices);
    return allocated ? SOLVED : OUT_OF_MEMORY;
}

const Variant VARIANT = {
    .idea = "cut-vertex, with the first walls split among threads",
    .kind = THREADS,
    .solve = solve,
    .operations = lab_pairs_times_cells,
    .builds_on = "cut-vertex",
    .threaded = true,
    .only_threads = true,
};
