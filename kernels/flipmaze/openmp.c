/* Exact lanes on threads. Each builds its own tables, so they share only the task counter and the
 * best score.
 *
 * Invariant: each task is claimed by exactly one thread. O(2^n * m / lanes / threads). */
#include "kernels/flipmaze/parts/maze.h"
#include "kernels/masks/lane_scan.h"

static Outcome worker(const void *instance, Search *search) {
    return maze_scan(instance, search, lane_scan_all);
}

static Outcome solve(const Instance *instance, Search *search) {
    return search_in_parallel(search, worker, instance);
}

const Variant VARIANT = {
    .idea = "exact lanes, with the masks dealt out to threads",
    .solve = solve,
    .operations = masks_times_line,
    .threaded = true,
};
