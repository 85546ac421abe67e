/* Fix the total of the part that all rows share, as parts/shared_part.h explains, and relax only
 * what is left. The plain relaxation lets a total take any value between the whole numbers that it
 * can really have, and a large shared part then cancels anything. With the total fixed, that part
 * is a known offset in each column.
 *
 * Invariant: every mask has some totals, and is dropped in their search only as in relaxation.c.
 * About 2^(0.45 N) * N^2 for each small total where the residues are random. */
#include "kernels/rectangle/parts/game.h"
#include "kernels/rectangle/parts/relaxed.h"
#include "kernels/rectangle/parts/total_tasks.h"
#include "kernels/rectangle/parts/walk.h"

#include <math.h>

typedef struct {
    Game game;
    Dealer *dealer;
    const SharedPart *shared;
    Relaxed *relaxed;
    RelaxedNode nodes[RECTANGLE_MAX_SIDE + 1]; /* by their number of free rows */
    Walk walk;
    TotalTasks tasks;
    TotalTask task;
    bool are_totals_closed;  /* no mask that has them can win */
    double searched;         /* the totals that the finished tasks amount to */
    int64_t dive_steps_left; /* a short dive from the root comes first, for a first score */
} Tree;

static int64_t needed_norm(const Tree *tree) {
    return tree->game.filter.needed(&tree->game.filter);
}

/* Bounds the walk's node, and moves on to the next one. Returns its steps. */
static int64_t visit(Tree *tree) {
    Walk *const walk = &tree->walk;
    const int32_t side = tree->relaxed->side;
    int64_t steps = 0;
    Signs signs = NEITHER;
    if (walk->free_rows == 0) {
        const uint64_t mask = reordered(walk->mask, tree->relaxed->source_row);
        game_offer(&tree->game, reordered(mask, tree->shared->source_row));
        steps = 2;
    } else {
        signs = relaxed_bound(tree->relaxed, &tree->nodes[walk->free_rows], walk->free_rows,
                              needed_norm(tree), &steps);
    }
    if (walk->free_rows == side) { /* a mask ties with its complement */
        signs &= ONLY_PLUS;
        tree->are_totals_closed = signs == NEITHER;
    } else if (walk->free_rows >= side - tree->task.fixed_rows && tree->dive_steps_left <= 0) {
        signs &= has_bit(tree->task.mask, walk->free_rows - 1) ? ONLY_MINUS : ONLY_PLUS;
    }
    if (signs == EITHER) {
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
    const int32_t side = tree->relaxed->side;
    relaxed_root(tree->relaxed, nth_totals(tree->shared, tree->task.total_index),
                 &tree->nodes[side]);
    tree->walk = walk_from(side, 0);
}

/* Returns the work of starting it, or of finding that its totals are closed. */
static int64_t start_task(Tree *tree, TotalTask task) {
    const bool has_new_totals = task.total_index != tree->task.total_index;
    tree->task = task;
    tree->dive_steps_left = 0;
    if (has_new_totals) {
        const PerPart totals = nth_totals(tree->shared, task.total_index);
        tree->are_totals_closed = floor_of_totals(tree->shared, totals) > needed_norm(tree);
    }
    if (!tree->are_totals_closed) {
        start_at_root(tree);
    }
    return 10 + has_new_totals * tree->relaxed->side;
}

/* Whether totals will take much work: only if their root's bound is far below the needed norm. */
static bool is_wide_open(const void *tree_pointer, PerPart totals) {
    const Tree *const tree = tree_pointer;
    if (floor_of_totals(tree->shared, totals) > needed_norm(tree)) {
        return false;
    }
    RelaxedNode root;
    relaxed_root(tree->relaxed, totals, &root);
    return ONLY_PLUS & relaxed_bound(tree->relaxed, &root, tree->relaxed->side,
                                     needed_norm(tree) / 2, &(int64_t){0});
}

static double estimate_done(const Tree *tree) {
    const double task = ldexp(1, -tree->task.fixed_rows);
    const double ahead = ldexp((double)masks_ahead(&tree->walk), 1 - tree->relaxed->side);
    const double searched = tree->searched + (ahead > 0 ? fmax(task - ahead, 0) : 0);
    return searched /
           (floor(searched) + 1 +
            count_open_totals(tree->shared, tree->task.total_index + 1, is_wide_open, tree));
}

static TurnEnd take_turn(void *state, Turn *turn) {
    Tree *const tree = state;
    for (int64_t task; turn->work_left > 0;) {
        if (game_is_settled(&tree->game)) {
            return FINISHED;
        }
        if (!tree->walk.is_under_way) {
            if (!deal_task(tree->dealer, tree->tasks.count, &task)) {
                return FINISHED;
            }
            turn->work_left -= start_task(tree, nth_task(&tree->tasks, task));
            continue;
        }
        const int64_t steps = visit(tree);
        turn->work_left -= steps * relaxed_step_work(tree->relaxed);
        if (tree->dive_steps_left > 0) {
            tree->dive_steps_left -= steps;
            tree->walk.is_under_way &= tree->dive_steps_left > 0;
        } else if (!tree->walk.is_under_way && !tree->are_totals_closed) {
            tree->searched += ldexp(1, -tree->task.fixed_rows);
        }
    }
    turn->done = estimate_done(tree);
    return PAUSED;
}

static bool open_tree(void *state, const Grid *grid, Dealer *dealer) {
    Tree *const tree = state;
    const int32_t side = grid->instance->rows;
    tree->dealer = dealer;
    tree->shared = grid->shared;
    tree->tasks = split_totals(grid->shared);
    tree->task = nth_task(&tree->tasks, 0);
    RelaxedRows rows = {0};
    relax_residues(grid->shared, &rows);
    if (!game_open(&tree->game, grid->instance, dealer->search, false) ||
        !(tree->relaxed = relaxed_open(&rows))) {
        return false;
    }
    if (tree->tasks.split_rows > 0) {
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

const Method totals_method = {.state_bytes = sizeof(Tree),
                              .open = open_tree,
                              .take_turn = take_turn,
                              .close = close_tree,
                              .opening_work = 200,
                              .uses_shared_part = true};

static Outcome solve(const Instance *instance, Search *search) {
    return run_alone(&totals_method, instance, search);
}

static double operations(int64_t rows, int64_t columns) {
    return exp2(0.45 * (double)rows) * (double)(rows * columns);
}

const Variant VARIANT = {
    .idea = "fix the total of what all rows share, and relax only the rest",
    .kind = BETTER_ALGORITHM,
    .solve = solve,
    .operations = operations,
    .threaded = true,
    .builds_on = "relaxation",
};
