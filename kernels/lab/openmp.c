/* Cut vertices on threads: the first walls are dealt out, and each thread has its own graph.
 *
 * Invariant: each first wall is claimed by exactly one thread. O(cells^3 / threads). */
#include "kernels/lab/parts/infection.h"

static Outcome solve(const Instance *instance, Search *search) {
    return search_in_parallel(search, lab_cut_vertex_worker, instance);
}

const Variant VARIANT = {
    .idea = "cut vertices, with the pairs dealt out to threads",
    .solve = solve,
    .operations = lab_pairs_times_cells,
    .threaded = true,
};
