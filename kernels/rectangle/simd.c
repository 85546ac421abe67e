/* Exact lanes: each vector lane is one mask, in the narrowest lanes that the values allow. As in
 * lanes.c the low rows come from a table, but a column now costs only a maximum and an addition.
 * The high rows walk in Gray-code order. flipmaze shares that scan, in masks/lane_scan.c.
 *
 * Invariant: a lane ends at exactly half its mask's norm. Values near 10^9 need 64-bit lanes.
 * O(2^N * N / lanes). */
#include "kernels/masks/lane_scan.h"
#include "kernels/rectangle/parts/game.h"

static Outcome solve(const Instance *instance, Search *search) {
    Game game;
    if (!game_open(&game, instance, search, false)) {
        return OUT_OF_MEMORY;
    }
    const MaskTasks tasks = vector_tasks(instance->rows - 1, 1);
    LaneScan *const scan = lane_scan_open(&game.matrix, tasks.inner_bits);
    for (int64_t task; scan && search_claim(search, tasks.count, &task);) {
        (void)lane_scan_task(scan, task, search, &game.filter);
    }
    const Outcome outcome = scan ? SOLVED : OUT_OF_MEMORY;
    free(scan);
    game_close(&game);
    return outcome;
}

const Variant VARIANT = {
    .idea =
        "tune the lanes: two instructions for a column, and narrower lanes where the values allow",
    .kind = VECTORS,
    .solve = solve,
    .operations = masks_times_line,
    .builds_on = "lanes",
};
