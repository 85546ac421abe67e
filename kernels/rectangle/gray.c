/* Gray code: consecutive masks differ in one row, so the column sums are updated, not rebuilt.
 *
 * Invariant: sums[j] is column j's unpainted sum less its painted sum.
 * O(2^N * N), and improves on prefix.c by needing no table. The loop is in
 * masks/gray_code_scan.c. */
#include "kernels/masks/scalar_scan.h"
#include "kernels/rectangle/parts/game.h"

static Outcome solve(const Instance *instance, Search *search) {
    return game_scan(instance, search, gray_code_scan);
}

const Variant VARIANT = {
    .idea = "change one row at a time, in Gray-code order",
    .solve = solve,
    .operations = masks_times_line,
};
