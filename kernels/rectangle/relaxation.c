/* Branch and bound with a linear-programming bound: pretend that each free row may be partly
 * painted. If even that cannot beat the best score, no true painting can. parts/relaxed.h has the
 * bound and its proof. It costs far more for a node than that of bound.c, but drops far more.
 *
 * Invariant: floats only ever drop a node, and only beyond their proven error. Every score is
 * computed in integers. About 2^(0.45 N) * N^2 on random grids, and O(2^N * N^2) at worst. */
#include "kernels/rectangle/parts/game.h"
#include "kernels/rectangle/parts/method.h"
#include "kernels/rectangle/parts/relaxed.h"
#include "kernels/rectangle/parts/walk.h"

#include <math.h>

typedef struct {
    Game game;
    Dealer *dealer;
    Relaxed *relaxed;
    RelaxedNode nodes[RECTANGLE_MAX_SIDE + 1]; /* by their number of free rows */
    Walk walk;
    int32_t inner_rows; /* those that a task leaves free */
    uint64_t task_mask;
    uint64_t masks_taken;    /* those of all tasks so far */
    int64_t dive_steps_left; /* a short dive from the root comes first, for a first score */
} Tree;

/* Bounds the walk's node, and moves on to the next one. Returns its steps. */
static int64_t visit(Tree *tree) {
    Walk *const walk = &tree->walk;
    int64_t steps = 0;
    Signs signs = NEITHER;
    if (walk->free_rows == 0) {
        game_offer(&tree->game, reordered(walk->mask, tree->relaxed->source_row));
        steps = 2;
    } else {
        signs = relaxed_bound(tree->relaxed, &tree->nodes[walk->free_rows], walk->free_rows,
                              tree->game.filter.needed(&tree->game.filter), &steps);
    }
    if (walk->free_rows > tree->inner_rows && tree->dive_steps_left <= 0) {
        signs &= has_bit(tree->task_mask, walk->free_rows - 1) ? ONLY_MINUS : ONLY_PLUS;
    }
    if (signs == EITHER) {
        /* The sign that the relaxation leans to comes first, so that good scores come early. */
        walk_down(walk, tree->nodes[walk->free_rows].signs.at[walk->free_rows - 1] < 0, true);
    } else if (signs != NEITHER) {
        walk_down(walk, signs == ONLY_MINUS, false);
    } else if (!walk_back(walk)) {
        return steps;
    }
    RelaxedNode *const child = &tree->nodes[walk->free_rows];
    relaxed_descend(tree->relaxed, child + 1, walk->free_rows + 1,
                    has_bit(walk->mask, walk->free_rows) ? -1 : 1, child);
    return steps;
}

static void start_at_root(Tree *tree) {
    relaxed_root(tree->relaxed, (PerPart){0}, &tree->nodes[tree->relaxed->side]);
    tree->walk = walk_from(tree->relaxed->side, 0);
}

/* A mask ties with its complement, so no task flips the last row. */
static bool start_task(Tree *tree) {
    const int64_t count = (int64_t)bit(tree->relaxed->side - 1 - tree->inner_rows);
    int64_t task;
    if (!deal_task(tree->dealer, count, &task)) {
        return false;
    }
    tree->task_mask = (uint64_t)scattered(task, count) << tree->inner_rows;
    tree->masks_taken += bit(tree->inner_rows);
    tree->dive_steps_left = 0;
    start_at_root(tree);
    return true;
}

static TurnEnd take_turn(void *state, Turn *turn) {
    Tree *const tree = state;
    const int32_t side = tree->relaxed->side;
    const int64_t step_operations = 2 * side * side / LANES_32;
    int64_t steps = 0;
    while (turn->work_left > 0 && !game_is_settled(&tree->game) &&
           (tree->walk.is_under_way || start_task(tree))) {
        const int64_t taken = visit(tree);
        steps += taken;
        turn->work_left -= taken * relaxed_step_work(tree->relaxed);
        if (tree->dive_steps_left > 0 && (tree->dive_steps_left -= taken) <= 0) {
            tree->walk.is_under_way = false;
        }
    }
    search_count_vector_operations(tree->game.search, steps * step_operations);
    const uint64_t ahead = masks_ahead(&tree->walk), task_masks = bit(tree->inner_rows);
    turn->done = fmax((double)tree->masks_taken - fmin((double)ahead, (double)task_masks), 0) /
                 (double)bit(side - 1);
    return turn->work_left > 0 ? FINISHED : PAUSED;
}

static bool open_tree(void *state, const Grid *grid, Dealer *dealer) {
    Tree *const tree = state;
    const int32_t side = grid->instance->rows, task_bits = (int32_t)clamp64((side - 22) / 2, 0, 14);
    tree->dealer = dealer;
    tree->inner_rows = side - 1 - task_bits;
    if (!game_open(&tree->game, grid->instance, dealer->search, false)) {
        return false;
    }
    RelaxedRows rows = {0};
    relax_grid(&tree->game.matrix, &rows);
    if (!(tree->relaxed = relaxed_open(&rows))) {
        return false;
    }
    if (task_bits > 0) {
        tree->dive_steps_left = relaxed_dive_steps(side);
        start_at_root(tree);
    }
    return true;
}

static void close_tree(void *state) {
    Tree *const tree = state;
    free(tree->relaxed);
    game_close(&tree->game);
}

const Method relaxation_method = {.state_bytes = sizeof(Tree),
                                  .open = open_tree,
                                  .take_turn = take_turn,
                                  .close = close_tree,
                                  .opening_work = 300};

static Outcome solve(const Instance *instance, Search *search) {
    return run_alone(&relaxation_method, instance, search);
}

static double operations(int64_t rows, int64_t columns) {
    return exp2(0.45 * (double)rows) * (double)(rows * columns);
}

const Variant VARIANT = {
    .idea = "bound each branch by letting its free rows be partly painted",
    .kind = BETTER_ALGORITHM,
    .solve = solve,
    .operations = operations,
    .threaded = true,
    .builds_on = "bound",
};
