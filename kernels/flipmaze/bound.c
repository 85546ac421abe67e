/* Branch and bound: climb to a good score, plan with parts/balance.c, and then prove or beat that
 * score with parts/rotations.c.
 *
 * Invariant: a mask is dropped only if its full-grid score, less the cheapest possible left-out
 * cell, cannot win. Ties can put exponentially many masks within that margin. The search then
 * starts again, once per cell that could be the left-out one, with that cell's faces zeroed: there
 * the norm is exact, and ties are pruned. Each search has a budget, a share of what enumerating
 * would cost, and gives way to the screen when it is on course to spend more.
 * A sparse maze goes to parts/frontier.c instead, where that is the cheaper, and one with a heavy
 * diagonal goes to parts/heavy_search.c first. About 2^(0.5 n) * m on random grids, and O(2^n * m)
 * at worst. */
#include "kernels/flipmaze/parts/balance.h"
#include "kernels/flipmaze/parts/climb.h"
#include "kernels/flipmaze/parts/frontier.h"
#include "kernels/flipmaze/parts/heavy.h"
#include "kernels/flipmaze/parts/heavy_search.h"
#include "kernels/flipmaze/parts/rotations.h"
#include "kernels/flipmaze/parts/screen.h"

#include "kernels/core/random.h"

#include <math.h>

/* Shares of enumeration's cost. On Ice Lake a tree's operations take about 2.5 times as long as a
 * scan's, so giving way costs less than a second enumeration. */
static const double tree_share = 0.3, inspection_share = 0.1, by_cell_share = 0.1;

/* In vector operations a cell, as timed on Ice Lake. */
static const double inspection_cost = 6.0 / (double)LANES_64, set_up_cost = 64.0 / (double)LANES_64;

/* The vector operations that the climbs and the plan of a large search are worth. */
static const double planning_cost = 1e7;

typedef struct {
    const Instance *instance;
    double frontier_cost;
    atomic_bool *too_many_ties, *too_slow;
} Job;

static Outcome search_reduced(const Job *job, Reduced *reduced, Search *search) {
    Maze *const maze = &reduced->maze;
    const double cells = (double)instance_cells(job->instance), scan = screen_operations(maze);
    reduce(reduced, -1);
    Balance balance;
    if (!balance_search(reduced, maze_climb(maze, 1 << max32(0, (reduced->matrix.rows - 14) / 4)),
                        &balance)) {
        return OUT_OF_MEMORY;
    }
    if (balance.cost >= job->frontier_cost) {
        *job->too_slow = true;
        return SOLVED;
    }
    if (balance.cost > planning_cost) { /* a long search is worth more climbs */
        (void)maze_climb(maze, (int32_t)fmin(1e6, balance.cost / cells / 400));
    }
    if (maze->view.leaves_one_out) {
        reduced->inspections_left =
            (int64_t)fmin(16 * cells, 48 + inspection_share * scan / (inspection_cost * cells));
    }
    Budget budget = {.limit = fmin(tree_share * scan, 4 * job->frontier_cost)};
    const Outcome outcome =
        rotation_search(&reduced->matrix, &balance.shifts, search, &reduced->filter, &budget);
    *job->too_slow |= budget.exceeded;
    *job->too_many_ties |= reduced->inspections_left < 0;
    return outcome;
}

static Outcome search_whole_grid(const void *job_pointer, Search *search) {
    const Job *const job = job_pointer;
    Reduced reduced;
    if (!reduced_open(&reduced, job->instance, search)) {
        return OUT_OF_MEMORY;
    }
    const Outcome outcome =
        maze_needs_no_flip(&reduced.maze) ? SOLVED : search_reduced(job, &reduced, search);
    reduced_close(&reduced);
    return outcome;
}

static bool is_odd(const Maze *maze, int32_t cell) {
    return (cell / maze->view.columns + cell % maze->view.columns) % 2 == 1;
}

static int32_t higher_face(const Maze *maze, int32_t cell) {
    return max32(maze->faces[0][cell], maze->faces[1][cell]);
}

/* The odd cell whose higher face is lowest. */
static int32_t safest_cell(const Maze *maze) {
    int32_t safest = 1;
    for (int32_t cell = 0; cell < maze->view.rows * maze->view.columns; cell++) {
        if (is_odd(maze, cell) && higher_face(maze, cell) < higher_face(maze, safest)) {
            safest = cell;
        }
    }
    return safest;
}

/* A cell whose lower face is no lower than the safest's higher one is never the better to leave. */
static bool may_be_left_out(const Maze *maze, int32_t cell, int32_t safest) {
    return cell == safest ||
           (is_odd(maze, cell) &&
            min32(maze->faces[0][cell], maze->faces[1][cell]) < higher_face(maze, safest));
}

/* Enumeration scores each mask within the margin in full, and a sample shows how many there are. */
static double enumeration_cost(Maze *maze) {
    enum { SAMPLES = 32 };
    const double each = inspection_cost * maze->view.rows * maze->view.columns *
                        (double)bit(maze->view.rows) / (double)SAMPLES;
    double cost = screen_operations(maze);
    uint64_t random = 0;
    for (int32_t sample = 0; sample < SAMPLES; sample++) {
        signed_sums(&maze->matrix, 0, maze->matrix.rows,
                    random_word(&random) & (bit(maze->view.rows) - 1), maze->sums);
        cost += norm_of(maze->sums, maze->matrix.columns) >= maze->filter.needed(&maze->filter)
                    ? each
                    : 0;
    }
    return cost;
}

static Outcome search_cell_by_cell(const void *job_pointer, Search *search) {
    const Job *const job = job_pointer;
    Reduced reduced;
    if (!reduced_open(&reduced, job->instance, search)) {
        return OUT_OF_MEMORY;
    }
    Maze *const maze = &reduced.maze;
    const int32_t cells = (int32_t)instance_cells(job->instance), safest = safest_cell(maze);
    double candidates = 0;
    for (int32_t cell = 0; cell < cells; cell++) {
        candidates += may_be_left_out(maze, cell, safest);
    }
    /* What a cell does not spend is left for the next. */
    const double each = by_cell_share * enumeration_cost(maze) / candidates - set_up_cost * cells;
    double credit = each * candidates / 8;
    Outcome outcome = SOLVED;
    *job->too_slow |= each < 0;
    for (int64_t cell;
         outcome == SOLVED && !*job->too_slow && search_claim(search, cells, &cell);) {
        if (may_be_left_out(maze, (int32_t)cell, safest)) {
            Search own_tasks;
            search_init(&own_tasks, 1);
            reduce(&reduced, (int32_t)cell);
            reduced.margin =
                (int64_t)maze->faces[0][cell] + maze->faces[1][cell] - 2 * maze->least_loss;
            Budget budget = {.limit = credit + each};
            outcome = rotation_search(&reduced.matrix, &(Shifts){0}, &own_tasks, &reduced.filter,
                                      &budget);
            credit += each - budget.spent;
            *job->too_slow |= budget.exceeded;
        }
    }
    reduced_close(&reduced);
    return outcome;
}

static Outcome solve(const Instance *instance, Search *search) {
    atomic_bool too_many_ties = false, too_slow = false;
    const Job job = {instance, frontier_cost(instance), &too_many_ties, &too_slow};
    if (job.frontier_cost < planning_cost) {
        return frontier_search(instance, search);
    }
    if (has_heavy_cells(instance)) {
        bool has_given_up = false;
        const Outcome outcome = search_by_totals(instance, search, &has_given_up);
        if (!has_given_up) {
            return outcome;
        }
    }
    Outcome outcome = search_in_parallel(search, search_whole_grid, &job);
    if (outcome == SOLVED && isfinite(job.frontier_cost) &&
        search_regroup(search, too_slow || too_many_ties)) {
        return frontier_search(instance, search);
    }
    if (outcome == SOLVED && search_regroup(search, too_many_ties)) {
        too_slow = false;
        outcome = search_in_parallel(search, search_cell_by_cell, &job);
    }
    if (outcome == SOLVED && search_regroup(search, too_slow)) {
        outcome = search_in_parallel(search, screen_worker, instance);
    }
    return outcome;
}

static double operations(int64_t rows, int64_t columns) {
    return exp2(0.5 * (double)min64(rows, columns)) * (double)max64(rows, columns);
}

const Variant VARIANT = {
    .idea = "decide the rows block by block, and drop a branch that falls behind the best score",
    .kind = BETTER_ALGORITHM,
    .solve = solve,
    .operations = operations,
    .threaded = true,
    .builds_on = "screen",
};
