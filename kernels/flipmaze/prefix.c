/* Prefix and subset sums: the low rows' sums are tabulated once, each from a prefix of its mask.
 *
 * Invariant: a column's sum is one table entry plus the sum of the high rows. The left-out cell
 * is sought only for masks that could win. O(2^n * m). The loop is in masks/subset_sum_scan.c. */
#include "kernels/flipmaze/parts/maze.h"
#include "kernels/masks/scalar_scan.h"

static Outcome solve(const Instance *instance, Search *search) {
    return maze_scan(instance, search, subset_sum_scan);
}

const Variant VARIANT = {
    .idea = "tabulate subset sums; find the left-out cell on demand",
    .solve = solve,
    .operations = masks_times_line,
};
