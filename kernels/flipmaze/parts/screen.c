#include "kernels/flipmaze/parts/screen.h"

#include "kernels/masks/lane_scan.h"

enum { RECHECKS_PER_TASK = 40 };

Outcome screen_maze(Maze *maze) {
    Search *const search = maze->search;
    const ByteScale scale = byte_scale(maze);
    if (!scale.pays && maze->view.rows > LOW_ROWS && maze_needs_no_flip(maze)) {
        return SOLVED;
    }
    const MaskTasks tasks =
        split_masks(maze->view.rows, scale.pays ? LOW_ROWS + MOST_HIGH_ROWS : VECTOR_TASK_BITS);
    ByteTables *const tables =
        scale.pays ? byte_tables_open(maze, scale, tasks.inner_bits - LOW_ROWS) : NULL;
    LaneScan *exact = NULL;
    bool allocated = tables || !scale.pays;
    int32_t rechecks_left = 0;
    for (int64_t task; allocated && search_claim(search, tasks.count, &task);) {
        rechecks_left = min32(rechecks_left + RECHECKS_PER_TASK, 100 * RECHECKS_PER_TASK);
        if (tables && !exact && screen_task(maze, tables, task, &rechecks_left)) {
            continue;
        }
        exact = exact ? exact : lane_scan_open(&maze->matrix, tasks.inner_bits);
        allocated = exact != NULL;
        if (allocated) {
            (void)lane_scan_task(exact, task, search, &maze->filter);
        }
    }
    free(tables);
    free(exact);
    return allocated ? SOLVED : OUT_OF_MEMORY;
}

/* Threads and ranks may share this: all reach the same choice, and so number the tasks alike. */
Outcome screen_worker(const void *instance, Search *search) {
    Maze maze;
    if (!maze_open(&maze, instance, search)) {
        return OUT_OF_MEMORY;
    }
    const Outcome outcome = screen_maze(&maze);
    maze_close(&maze);
    return outcome;
}

double screen_operations(const Maze *maze) {
    /* With its tables and rechecks, the screen does about half as many operations a second. */
    const int32_t lanes =
        byte_scale(maze).pays ? VECTOR_BYTES / 2 : lane_count(lane_scan_kind(&maze->matrix));
    return 2 * (double)bit(maze->view.rows) * maze->matrix.columns / lanes;
}
