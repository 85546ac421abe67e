/* Prefix and subset sums: the low rows' sums are tabulated once, each from a prefix of its mask.
 * A mask and its complement score alike, so half are skipped.
 *
 * Invariant: a column's sum is one table entry plus the sum of the high rows.
 * O(2^N * N). The loop is in masks/subset_sum_scan.c. */
#include "kernels/masks/scalar_scan.h"
#include "kernels/rectangle/parts/game.h"

static Outcome solve(const Instance *instance, Search *search) {
    return game_scan(instance, search, subset_sum_scan);
}

const Variant VARIANT = {
    .idea = "tabulate subset sums, and skip complements",
    .solve = solve,
    .operations = masks_times_line,
};
