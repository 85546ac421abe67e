#include "kernels/flipmaze/parts/heavy_search.h"

#include "kernels/flipmaze/parts/balance.h"
#include "kernels/flipmaze/parts/climb.h"
#include "kernels/flipmaze/parts/heavy.h"
#include "kernels/flipmaze/parts/rotations.h"
#include "kernels/flipmaze/parts/screen.h"

/* One total may cost this share of enumeration. Masks with other totals get through too, and so do
 * ties that leave out a dear cell, so the masks that are scored in full have a limit. */
static const double total_share = 0.03;
enum { INSPECTIONS_FOR_A_CELL = 64 };

typedef struct {
    const Instance *instance;
    atomic_bool *has_given_up;
} Job;

static Outcome search_total(const Job *job, Reduced *reduced, int32_t flipped_rows) {
    const SignMatrix *const matrix = &reduced->matrix;
    const uint64_t likely = reduce_for_total(reduced, flipped_rows);
    const int64_t greatest = norm_of(matrix->entries, (int64_t)matrix->rows * matrix->columns);
    const int64_t needed = reduced->filter.needed(&reduced->filter);
    if (needed > greatest) {
        return SOLVED;
    }
    if (greatest > lane_limit(LANE_WIDE)) {
        *job->has_given_up = true;
        return SOLVED;
    }
    Balance balance;
    if (!balance_search(reduced, (Solution){needed - 1, likely}, &balance)) {
        return OUT_OF_MEMORY;
    }
    Search own_tasks;
    search_init(&own_tasks, 1);
    Budget budget = {.limit = total_share * screen_operations(&reduced->maze)};
    const Outcome outcome =
        rotation_search(matrix, &balance.shifts, &own_tasks, &reduced->filter, &budget);
    *job->has_given_up |= budget.exceeded || reduced->inspections_left < 0;
    return outcome;
}

/* Each task is one total. Small ones come first, since the background then costs least. */
static Outcome search_totals(const void *job_pointer, Search *search) {
    const Job *const job = job_pointer;
    Reduced reduced;
    if (!reduced_open(&reduced, job->instance, search)) {
        return OUT_OF_MEMORY;
    }
    Maze *const maze = &reduced.maze;
    const int32_t rows = maze->view.rows;
    (void)maze_climb(maze, 1 << max32(0, (rows - 14) / 4));
    for (int32_t flipped_rows = 0; flipped_rows <= rows; flipped_rows++) {
        maze_offer(maze, reduce_for_total(&reduced, flipped_rows));
    }
    reduced.inspections_left = INSPECTIONS_FOR_A_CELL * instance_cells(job->instance);
    Outcome outcome = SOLVED;
    for (int64_t task;
         outcome == SOLVED && !*job->has_given_up && search_claim(search, rows + 1, &task);) {
        const int32_t from_half = (int32_t)(task % 2 ? task / 2 + 1 : -task / 2);
        outcome = search_total(job, &reduced, rows / 2 + from_half);
    }
    reduced_close(&reduced);
    return outcome;
}

Outcome search_by_totals(const Instance *instance, Search *search, bool *has_given_up) {
    atomic_bool any_gave_up = false;
    const Outcome outcome =
        search_in_parallel(search, search_totals, &(Job){instance, &any_gave_up});
    *has_given_up = outcome == SOLVED && search_regroup(search, any_gave_up);
    return outcome;
}
