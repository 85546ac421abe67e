/* The screen on threads: screen.c in a parallel region, with shorter tasks. Each thread builds its
 * own few kilobytes of tables, so they share only the task counter and the best score.
 *
 * Invariant: each task is claimed by exactly one thread. O(2^N * N / lanes / threads). */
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
    const MaskTasks tasks = vector_tasks(instance->rows - 1, search->threads);
    bool allocated = true;
#pragma omp parallel num_threads(search->threads) reduction(& : allocated)
    allocated &= scan_tasks(instance, search, tasks);
    return allocated ? SOLVED : OUT_OF_MEMORY;
}

const Variant VARIANT = {
    .idea = "screen, with the masks split among threads",
    .kind = THREADS,
    .solve = solve,
    .operations = masks_times_line,
    .builds_on = "screen",
    .threaded = true,
    .only_threads = true,
};
