/* Gray code: consecutive masks differ in one row, so the column sums are updated, not rebuilt.
 *
 * Invariant: sums[j] is what column j gains by staying unflipped.
 * O(2^n * m), and improves on prefix.c by needing no table. The loop is in
 * masks/gray_code_scan.c. */
#include "kernels/flipmaze/parts/maze.h"
#include "kernels/masks/scalar_scan.h"

static Outcome solve(const Instance *instance, Search *search) {
    return maze_scan(instance, search, gray_code_scan);
}

const Variant VARIANT = {
    .idea = "flip one row at a time, in Gray-code order",
    .solve = solve,
    .operations = masks_times_line,
};
