/* Exact lanes: each vector lane is one mask. Contest values fit 16-bit lanes. As in prefix.c the
 * low rows come from a table, which now lies across the lanes, so nothing is added from lane to
 * lane. The high rows walk in Gray-code order. rectangle shares that scan, in masks/lane_scan.c.
 *
 * Invariant: a lane ends at exactly its mask's full-grid score, less a constant.
 * O(2^n * m / lanes). */
#include "kernels/flipmaze/parts/maze.h"
#include "kernels/masks/lane_scan.h"

static bool scan_tasks(const Instance *instance, Search *search, MaskTasks tasks) {
    Maze maze;
    if (!maze_open(&maze, instance, search)) {
        return false;
    }
    LaneScan *const scan = lane_scan_open(&maze.matrix, tasks.inner_bits);
    const bool allocated = scan != NULL;
    for (int64_t task; allocated && search_claim(search, tasks.count, &task);) {
        (void)lane_scan_task(scan, task, search, &maze.filter);
    }
    free(scan);
    maze_close(&maze);
    return allocated;
}

static Outcome solve(const Instance *instance, Search *search) {
    const MaskTasks tasks = vector_tasks(orient(instance).rows, 1);
    return scan_tasks(instance, search, tasks) ? SOLVED : OUT_OF_MEMORY;
}

const Variant VARIANT = {
    .idea = "score several masks at once, one in each lane of a vector register",
    .kind = VECTORS,
    .solve = solve,
    .operations = masks_times_line,
    .builds_on = "prefix",
};
