/* Exact lanes on threads: simd.c in a parallel region, with shorter tasks. Each thread builds its
 * own tables, so they share only the task counter and the best score.
 *
 * Invariant: each task is claimed by exactly one thread. O(2^n * m / lanes / threads). */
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
    const MaskTasks tasks = vector_tasks(orient(instance).rows, search->threads);
    bool allocated = true;
#pragma omp parallel num_threads(search->threads) reduction(& : allocated)
    allocated &= scan_tasks(instance, search, tasks);
    return allocated ? SOLVED : OUT_OF_MEMORY;
}

const Variant VARIANT = {
    .idea = "simd, with the masks split among threads",
    .kind = THREADS,
    .solve = solve,
    .operations = masks_times_line,
    .builds_on = "simd",
    .threaded = true,
    .only_threads = true,
};
