/* Exact lanes: each vector lane is one mask. Contest values fit 16-bit lanes.
 *
 * Invariant: a lane ends at exactly its mask's full-grid score, less a constant.
 * O(2^n * m / lanes). The loop is in masks/lane_scan.c. */
#include "kernels/flipmaze/parts/maze.h"
#include "kernels/masks/lane_scan.h"

static Outcome solve(const Instance *instance, Search *search) {
    return maze_scan(instance, search, lane_scan_all);
}

const Variant VARIANT = {
    .idea = "one mask per exact vector lane",
    .solve = solve,
    .operations = masks_times_line,
};
