/* Naive on threads: the masks are dealt out, and nothing else changes.
 *
 * Invariant: each task is claimed by exactly one thread. O(2^N * N^2 / threads). */
#include "kernels/rectangle/rectangle.h"

static Outcome solve(const Instance *instance, Search *search) {
    return search_in_parallel(search, rectangle_naive_worker, instance);
}

const Variant VARIANT = {
    .idea = "naive, with the masks dealt out to threads",
    .solve = solve,
    .operations = masks_times_cells,
    .threaded = true,
};
