/* Screen, then recheck: scan a 16-bit copy of the grid, with four times the lanes, and recompute
 * exactly only the masks that come within the rounding error of the best so far.
 *
 * Invariant: a mask is dropped only if parts/coarse.h's bound proves that it cannot win. Outliers
 * and mixed magnitudes let too many through; the task is then redone, like all after it, in exact
 * lanes. O(2^N * N / lanes). */
#include "kernels/rectangle/parts/screen.h"

static bool scan_tasks(const Instance *instance, Search *search, MaskTasks tasks) {
    Game game;
    if (!game_open(&game, instance, search, false)) {
        return false;
    }
    Screen screen = screen_start(&game, tasks.inner_bits);
    bool allocated = true;
    for (int64_t task;
         allocated && !game_is_settled(&game) && search_claim(search, tasks.count, &task);) {
        allocated = screen_scan(&screen, task);
    }
    screen_close(&screen);
    game_close(&game);
    return allocated;
}

static Outcome solve(const Instance *instance, Search *search) {
    const MaskTasks tasks = vector_tasks(instance->rows - 1, 1);
    return scan_tasks(instance, search, tasks) ? SOLVED : OUT_OF_MEMORY;
}

const Variant VARIANT = {
    .idea = "estimate every mask in 16-bit lanes, and score exactly only those that could win",
    .kind = VECTORS,
    .solve = solve,
    .operations = masks_times_line,
    .builds_on = "simd",
};
