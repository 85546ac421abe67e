/* Exact lanes: each vector lane is one mask, in the narrowest lanes that the values allow.
 *
 * Invariant: a lane ends at exactly half its mask's norm. Values near 10^9 need 64-bit lanes.
 * O(2^N * N / lanes). The loop is in masks/lane_scan.c. */
#include "kernels/masks/lane_scan.h"
#include "kernels/rectangle/parts/game.h"

static Outcome solve(const Instance *instance, Search *search) {
    return game_scan(instance, search, lane_scan_all);
}

const Variant VARIANT = {
    .idea = "one mask per exact vector lane",
    .solve = solve,
    .operations = masks_times_line,
};
