/* Branch and bound: climb to a good score, then prove or beat it with the parts/rotations.c.
 *
 * Invariant: a mask is dropped only if its full-grid score, less the cheapest possible left-out
 * cell, cannot win. Ties can put exponentially many masks within that margin. The search then
 * starts again, once per cell that could be the left-out one, with that cell's faces zeroed: there
 * the norm is exact, and ties are pruned. A search that prunes too little to pay gives way to
 * the screen. About 2^(0.5 n) * m on random grids, and O(2^n * m) at worst. */
#include "kernels/flipmaze/parts/climb.h"
#include "kernels/flipmaze/parts/rotations.h"
#include "kernels/flipmaze/parts/screen.h"

#include <math.h>
#include <string.h>

typedef struct {
    const Instance *instance;
    atomic_bool *too_many_ties, *too_slow;
} Job;

/* The maze without its inert rows: those whose faces are equal, so that flipping them gains
 * nothing. They would double the search each, and are merged into the unflipped last row. */
typedef struct {
    Filter filter;
    Maze maze;
    SignMatrix matrix;
    int32_t source_row[MAX_SIGN_ROWS];
    int64_t margin; /* added to the maze's needed norm */
    int64_t inspections_left;
} Reduced;

static int64_t needed(const Filter *filter) {
    const Reduced *const reduced = (const Reduced *)filter;
    return reduced->maze.filter.needed(&reduced->maze.filter) + reduced->margin;
}

static bool inspect(Filter *filter, uint64_t mask, int64_t norm) {
    (void)norm;
    Reduced *const reduced = (Reduced *)filter;
    uint64_t flips = 0;
    for (; mask; mask &= mask - 1) {
        flips |= bit(reduced->source_row[lowest_bit(mask)]);
    }
    maze_offer(&reduced->maze, flips);
    return --reduced->inspections_left >= 0;
}

/* Copies the maze's matrix, with one cell zeroed unless `left_out` is negative. */
static void reduce(Reduced *reduced, int32_t left_out) {
    const Maze *const maze = &reduced->maze;
    const int32_t rows = maze->view.rows, columns = maze->view.columns;
    int32_t kept = 0;
    for (int32_t row = 0; row <= rows; row++) {
        int64_t *const entries = sign_row(&reduced->matrix, kept);
        memcpy(entries, sign_row(&maze->matrix, row), (size_t)(columns + 1) * sizeof *entries);
        if (left_out >= 0 && left_out / columns == row) {
            entries[left_out % columns] = 0;
        }
        if (row == rows) {
            entries[columns] += (rows - kept) * entries[0];
        }
        reduced->source_row[kept] = row;
        kept += row == rows || norm_of(entries, columns) != 0;
    }
    reduced->matrix.rows = kept;
}

static bool reduced_open(Reduced *reduced, const Instance *instance, Search *search) {
    *reduced = (Reduced){.filter = {.maximise = true, .needed = needed, .inspect = inspect},
                         .inspections_left = INT64_MAX};
    if (!maze_open(&reduced->maze, instance, search)) {
        return false;
    }
    const SignMatrix *const full = &reduced->maze.matrix;
    if (!sign_matrix_allocate(&reduced->matrix, full->rows, full->columns)) {
        maze_close(&reduced->maze);
        return false;
    }
    return true;
}

static void reduced_close(Reduced *reduced) {
    free(reduced->matrix.entries);
    maze_close(&reduced->maze);
}

static Outcome search_whole_grid(const void *job_pointer, Search *search) {
    const Job *const job = job_pointer;
    Reduced reduced;
    if (!reduced_open(&reduced, job->instance, search)) {
        return OUT_OF_MEMORY;
    }
    if (maze_needs_no_flip(&reduced.maze)) {
        reduced_close(&reduced);
        return SOLVED;
    }
    reduce(&reduced, -1);
    maze_climb(&reduced.maze, 1 << max32(0, (reduced.matrix.rows - 14) / 4));
    if (reduced.maze.view.leaves_one_out) {
        reduced.inspections_left = 16 * instance_cells(job->instance);
    }
    double budget =
        screen_operations(&reduced.maze) * 0.6; /* branches make a tree's operations dearer */
    const Outcome outcome = rotation_search(&reduced.matrix, search, &reduced.filter, &budget);
    if (budget < 0) {
        *job->too_slow = true;
    }
    if (reduced.inspections_left < 0) {
        *job->too_many_ties = true;
    }
    reduced_close(&reduced);
    return outcome;
}

static bool is_odd(const Maze *maze, int32_t cell) {
    return (cell / maze->view.columns + cell % maze->view.columns) % 2 == 1;
}

static int32_t higher_face(const Maze *maze, int32_t cell) {
    return max32(maze->faces[0][cell], maze->faces[1][cell]);
}

/* The odd cell whose higher face is lowest. Any cell whose lower face is no lower than that is
 * never the better one to leave out. */
static int32_t safest_cell(const Maze *maze) {
    int32_t safest = 1;
    for (int32_t cell = 0; cell < maze->view.rows * maze->view.columns; cell++) {
        if (is_odd(maze, cell) && higher_face(maze, cell) < higher_face(maze, safest)) {
            safest = cell;
        }
    }
    return safest;
}

static Outcome search_cell_by_cell(const void *instance, Search *search) {
    Reduced reduced;
    if (!reduced_open(&reduced, instance, search)) {
        return OUT_OF_MEMORY;
    }
    const Maze *const maze = &reduced.maze;
    const int32_t safest = safest_cell(maze);
    Outcome outcome = SOLVED;
    for (int64_t task;
         outcome == SOLVED && search_claim(search, instance_cells(instance), &task);) {
        const int32_t cell = (int32_t)task;
        const int32_t visible = maze->faces[0][cell], hidden = maze->faces[1][cell];
        if (cell == safest ||
            (is_odd(maze, cell) && min32(visible, hidden) < higher_face(maze, safest))) {
            Search own_tasks;
            search_init(&own_tasks, 1);
            reduce(&reduced, cell);
            reduced.margin = (int64_t)visible + hidden - 2 * maze->least_loss;
            outcome =
                rotation_search(&reduced.matrix, &own_tasks, &reduced.filter, &(double){INFINITY});
        }
    }
    reduced_close(&reduced);
    return outcome;
}

static Outcome solve(const Instance *instance, Search *search) {
    atomic_bool too_many_ties = false, too_slow = false;
    const Outcome outcome =
        search_in_parallel(search, search_whole_grid, &(Job){instance, &too_many_ties, &too_slow});
    if (outcome != SOLVED) {
        return outcome;
    }
    if (search_regroup(search, too_slow)) {
        return search_in_parallel(search, screen_worker, instance);
    }
    return search_regroup(search, too_many_ties)
               ? search_in_parallel(search, search_cell_by_cell, instance)
               : SOLVED;
}

static double operations(int64_t rows, int64_t columns) {
    return exp2(0.5 * (double)min64(rows, columns)) * (double)max64(rows, columns);
}

const Variant VARIANT = {
    .idea = "branch and bound: a winner keeps pace from some starting row",
    .solve = solve,
    .operations = operations,
    .threaded = true,
    .builds_on = "screen",
};
