#include "kernels/flipmaze/parts/heavy_search.h"

#include "kernels/flipmaze/parts/balance.h"
#include "kernels/flipmaze/parts/climb.h"
#include "kernels/flipmaze/parts/heavy.h"
#include "kernels/flipmaze/parts/one_total.h"
#include "kernels/flipmaze/parts/rotations.h"
#include "kernels/flipmaze/parts/screen.h"

/* One total may cost this share of enumeration. Ties that leave out a dear cell get through the
 * tree too, so the masks that are scored in full have a limit. */
static const double total_share = 0.03;
enum { INSPECTIONS_FOR_A_CELL = 64 };

/* So few masks flip this many rows, or all but this many, that it is quicker to score each. */
enum { FEW_ROWS = 2 };

typedef struct {
    const Instance *instance;
    atomic_bool *has_given_up;
} Job;

typedef enum { SEARCHED, TOO_COSTLY, NO_MEMORY } TotalEnd;

static TotalEnd search_total(Reduced *reduced, int32_t flipped_rows, Fit fit) {
    const SignMatrix *const matrix = &reduced->matrix;
    const uint64_t likely = reduce_for_total(reduced, flipped_rows, fit);
    const int64_t greatest = norm_of(matrix->entries, (int64_t)matrix->rows * matrix->columns);
    const int64_t needed = reduced->filter.needed(&reduced->filter);
    if (needed > greatest) {
        return SEARCHED;
    }
    if (min32(flipped_rows, reduced->maze.view.rows - flipped_rows) <= FEW_ROWS) {
        offer_every_mask(&reduced->maze, flipped_rows);
        return SEARCHED;
    }
    if (greatest > lane_limit(LANE_WIDE)) {
        return TOO_COSTLY;
    }
    Balance balance;
    if (!balance_search(reduced, (Solution){needed - 1, likely}, &balance)) {
        return NO_MEMORY;
    }
    Search own_tasks;
    search_init(&own_tasks, 1);
    Budget budget = {.limit = total_share * screen_operations(&reduced->maze)};
    OneTotal total = one_total(&reduced->filter, flipped_rows, budget.limit);
    if (rotation_search(matrix, &balance.shifts, &own_tasks, &total.filter, &budget) != SOLVED) {
        return NO_MEMORY;
    }
    const bool has_stopped =
        budget.exceeded || reduced->inspections_left < 0 || total.strays_left < 0;
    return has_stopped ? TOO_COSTLY : SEARCHED;
}

/* Each task is one total. Small ones come first, since the background then costs least. The loose
 * form mostly makes the smaller tree, so it is used until it fails. */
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
        maze_offer(maze, reduce_for_total(&reduced, flipped_rows, LOOSE));
    }
    const int64_t inspections = INSPECTIONS_FOR_A_CELL * instance_cells(job->instance);
    reduced.inspections_left = inspections;
    Fit fit = LOOSE;
    TotalEnd end = SEARCHED;
    for (int64_t task;
         end == SEARCHED && !*job->has_given_up && search_claim(search, rows + 1, &task);) {
        const int32_t flipped_rows = rows / 2 + (int32_t)(task % 2 ? task / 2 + 1 : -task / 2);
        end = search_total(&reduced, flipped_rows, fit);
        if (end == TOO_COSTLY && fit == LOOSE) {
            fit = EXACT;
            reduced.inspections_left = inspections;
            end = search_total(&reduced, flipped_rows, fit);
        }
    }
    *job->has_given_up |= end == TOO_COSTLY;
    reduced_close(&reduced);
    return end == NO_MEMORY ? OUT_OF_MEMORY : SOLVED;
}

Outcome search_by_totals(const Instance *instance, Search *search, bool *has_given_up) {
    atomic_bool any_gave_up = false;
    const Outcome outcome =
        search_in_parallel(search, search_totals, &(Job){instance, &any_gave_up});
    *has_given_up = outcome == SOLVED && search_regroup(search, any_gave_up);
    return outcome;
}
