/* Gray code on threads: gray.c with one pragma. Each step needs the gains of the step before, so it
 * is the tasks that run in parallel: each builds its own gains, and walks its own stretch of masks.
 *
 * Invariant: each task runs on exactly one thread. O(2^n * m / threads). */
#include "kernels/flipmaze/flipmaze.h"

/* The grid in the view's order. A column's gain is how much more it shows unflipped than flipped,
 * the flip's cost included. Its better orientation is worth the mean of the two plus |gain| / 2, so
 * with every cell counted, 2 * score = constant + the sum of the |gains| - 2k * flipped rows. */
typedef struct {
    Orientation view;
    int64_t cost, constant;
    int64_t least_loss; /* no left-out cell costs less */
    int32_t *faces;     /* for each row: its visible values, then its hidden ones */
    int64_t *steps; /* for each row: what flipping it adds to the gains, then flipping it back */
} Grid;

static const int32_t *face_up(const Grid *grid, int32_t row, bool flipped) {
    return grid->faces + (2 * row + flipped) * grid->view.columns;
}

static void fill_grid(Grid *grid, const Instance *instance) {
    const int32_t columns = grid->view.columns;
    grid->constant = -grid->cost * columns;
    grid->least_loss = grid->view.leaves_one_out ? VALUE_LIMIT : 0;
    for (int32_t row = 0; row < grid->view.rows; row++) {
        for (int32_t column = 0; column < columns; column++) {
            const int32_t cell = oriented_cell(grid->view, row, column);
            const int32_t visible = instance->values[cell], hidden = hidden_values(instance)[cell];
            grid->faces[2 * row * columns + column] = visible;
            grid->faces[(2 * row + 1) * columns + column] = hidden;
            grid->steps[2 * row * columns + column] = 2 * (int64_t)(hidden - visible);
            grid->steps[(2 * row + 1) * columns + column] = 2 * (int64_t)(visible - hidden);
            grid->constant += visible + hidden;
            if ((row + column) % 2 == 1) {
                grid->least_loss = min64(grid->least_loss, min32(visible, hidden));
            }
        }
    }
}

/* Sets each gain to `start` plus the share of rows first..last-1. */
static void add_rows(const Grid *grid, int32_t first, int32_t last, uint64_t mask, int64_t start,
                     int64_t *restrict gains) {
    const int32_t columns = grid->view.columns;
    for (int32_t column = 0; column < columns; column++) {
        gains[column] = start;
    }
    for (int32_t row = first; row < last; row++) {
        const int32_t *const up = face_up(grid, row, has_bit(mask, row));
        const int32_t *const down = face_up(grid, row, !has_bit(mask, row));
        for (int32_t column = 0; column < columns; column++) {
            gains[column] += up[column] - down[column];
        }
    }
}

/* The cheapest odd cell. Turning its column to the worse orientation costs |gain| more. */
static int64_t left_out_loss(const Grid *grid, uint64_t mask, const int64_t *gains) {
    int64_t loss = grid->view.leaves_one_out ? INT64_MAX : 0;
    for (int32_t row = 0; loss > grid->least_loss && row < grid->view.rows; row++) {
        const int32_t *const up = face_up(grid, row, has_bit(mask, row));
        const int32_t *const down = face_up(grid, row, !has_bit(mask, row));
        for (int32_t column = 1 - row % 2; column < grid->view.columns; column += 2) {
            const int64_t gain = gains[column];
            loss = min64(loss, min64(up[column] + max64(-gain, 0), down[column] + max64(gain, 0)));
        }
    }
    return loss;
}

static void walk_task(const Grid *grid, MaskTasks tasks, int64_t task, Search *search) {
    const int32_t columns = grid->view.columns;
    _Alignas(64) int64_t gains[FLIPMAZE_MAX_LONG_SIDE];
    /* The code is a cycle, so start at its last mask, one step before the first. */
    const uint64_t last_bit = bit(tasks.inner_bits - 1);
    uint64_t mask = first_mask(tasks, task) | last_bit;
    add_rows(grid, 0, grid->view.rows, mask, grid->cost, gains);
    int64_t paid = grid->cost * __builtin_popcountll(mask);
    for (uint64_t count = 0; count < bit(tasks.inner_bits); count++) {
        const int32_t row = lowest_bit(count | last_bit); /* the one bit that changes */
        const int64_t *const step = grid->steps + (2 * row + has_bit(mask, row)) * columns;
        paid += has_bit(mask, row) ? -grid->cost : grid->cost;
        mask ^= bit(row);
        int64_t norm = 0;
        for (int32_t column = 0; column < columns; column++) {
            gains[column] += step[column];
            norm += abs64(gains[column]);
        }
        const int64_t whole_grid = (grid->constant + norm) / 2 - paid;
        if (whole_grid - grid->least_loss > search_best(search)) {
            search_offer(search, whole_grid - left_out_loss(grid, mask, gains), mask);
        }
    }
}

static Outcome solve(const Instance *instance, Search *search) {
    Grid grid = {orient(instance), flip_cost(instance),
                 .faces = allocate(2 * instance_cells(instance), sizeof(int32_t)),
                 .steps = allocate(2 * instance_cells(instance), sizeof(int64_t))};
    if (!grid.faces || !grid.steps) {
        free(grid.faces);
        free(grid.steps);
        return OUT_OF_MEMORY;
    }
    fill_grid(&grid, instance);
    const MaskTasks tasks = scalar_tasks(grid.view.rows);
#pragma omp parallel for num_threads(search->threads) schedule(runtime)
    for (int64_t task = 0; task < tasks.count; task++) {
        if (search_takes(search, task, tasks.count)) {
            walk_task(&grid, tasks, task, search);
        }
    }
    free(grid.faces);
    free(grid.steps);
    return SOLVED;
}

const Variant VARIANT = {
    .idea = "gray, with the masks split among threads",
    .kind = THREADS,
    .solve = solve,
    .operations = masks_times_line,
    .builds_on = "gray",
    .threaded = true,
    .only_threads = true,
};
