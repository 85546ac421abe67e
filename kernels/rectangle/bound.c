/* Branch and bound: drop a prefix of rows once no setting of the others can cancel enough of it.
 * parts/sign_bound.h has the bound and its proof. Large rows are decided first.
 *
 * Invariant: every task is finished by one of three exact methods. The tree runs on the 16-bit
 * copy; on exact values if that lets too many masks through; and gives way to the screen if it
 * prunes too little to pay. About 2^(0.75 N) * N on random grids, and O(2^N * N) at worst. */
#include "kernels/rectangle/parts/method.h"
#include "kernels/rectangle/parts/screen.h"
#include "kernels/rectangle/parts/sign_tree.h"

#include <math.h>

typedef struct {
    Game game;
    Dealer *dealer;
    MaskTasks tasks;
    Coarse coarse;
    SignTree *tree;
    Screen screen;     /* its `exact` also says which values the tree runs on */
    int64_t credit;    /* the operations that the tree has saved over a scan */
    int64_t scan_cost; /* of one task */
    int64_t task, finished_tasks;
    bool is_in_tree;    /* the task is under way there */
    int64_t scans_left; /* a task is scanned in pieces, so that it can pause */
} Bound;

/* Work for each vector operation, in hundredths. */
enum { TREE_WORK = 16, SCAN_WORK = 12 };

static bool open_tree(Bound *bound) {
    const SignMatrix *const matrix = &bound->game.matrix;
    const bool exact = bound->screen.exact;
    free(bound->tree);
    bound->tree = sign_tree_open(exact ? matrix : &bound->coarse.matrix,
                                 exact ? LANE_WIDE : LANE_16, bound->tasks.inner_bits);
    bound->scan_cost = lane_scan_operations(exact ? lane_scan_kind(matrix) : LANE_16,
                                            matrix->columns, bound->tasks.inner_bits);
    /* Early tasks prune least, so the tree may fall behind by a sixteenth of a full scan. */
    bound->credit = bound->scan_cost * (bound->tasks.count / 16 + 1);
    return bound->tree != NULL;
}

/* False when memory runs out. */
static bool scan_piece(Bound *bound, Turn *turn) {
    Screen *const screen = &bound->screen;
    const int32_t piece_bits = bound->tasks.inner_bits - screen->inner_bits;
    const int64_t piece = bound->task << piece_bits | --bound->scans_left;
    turn->work_left -= (bound->scan_cost >> piece_bits) * SCAN_WORK / 100;
    bound->finished_tasks += bound->scans_left == 0;
    return screen_scan(screen, piece);
}

/* False when memory runs out. */
static bool search_tree(Bound *bound, Turn *turn) {
    Filter *const filter = bound->screen.exact ? &bound->game.filter : &bound->coarse.filter;
    int64_t operations = 0;
    const TreeEnd end = sign_tree_search(
        bound->tree, filter, min64(turn->work_left, INT32_MAX) * 100 / TREE_WORK, &operations);
    turn->work_left -= 1 + operations * TREE_WORK / 100;
    search_count_vector_operations(bound->game.search, operations);
    coarse_allow(&bound->coarse, (uint64_t)operations);
    bound->credit -= 2 * operations; /* on Ice Lake, a tree's operations take twice as long */
    if (end == TREE_FINISHED) {
        bound->is_in_tree = false;
        bound->finished_tasks++;
        bound->credit += bound->scan_cost;
    } else if (end == TREE_ABANDONED) {
        bound->screen.exact = true;
        if (!open_tree(bound)) {
            return false;
        }
        sign_tree_start(bound->tree, bound->task);
    }
    return true;
}

static bool start_task(Bound *bound) {
    if (!deal_task(bound->dealer, bound->tasks.count, &bound->task)) {
        return false;
    }
    bound->task = scattered(bound->task, bound->tasks.count);
    bound->is_in_tree = bound->credit >= 0;
    if (bound->is_in_tree) {
        sign_tree_start(bound->tree, bound->task);
    } else {
        bound->scans_left = (int64_t)bit(bound->tasks.inner_bits - bound->screen.inner_bits);
    }
    return true;
}

static TurnEnd take_turn(void *state, Turn *turn) {
    Bound *const bound = state;
    TurnEnd end = PAUSED;
    while (end == PAUSED && turn->work_left > 0) {
        const bool has_task = bound->is_in_tree || bound->scans_left > 0;
        if (game_is_settled(&bound->game) || (!has_task && !start_task(bound))) {
            end = FINISHED;
        } else if (!(bound->is_in_tree ? search_tree(bound, turn) : scan_piece(bound, turn))) {
            end = NO_MEMORY;
        }
    }
    turn->done = (double)bound->finished_tasks / (double)bound->tasks.count;
    return end;
}

/* Small grids get at least 4 tasks, so that a poor start is noticed. Large ones get at most 2^14,
 * so that the bound can drop whole subtrees within them. */
static MaskTasks split_tree(int32_t mask_bits) {
    const int32_t task_bits = mask_bits < 18 ? 2 : (int32_t)clamp64(mask_bits - 20, 4, 14);
    return split_masks(mask_bits, max32(mask_bits - task_bits, 0));
}

static bool open_bound(void *state, const Grid *grid, Dealer *dealer) {
    Bound *const bound = state;
    if (!game_open(&bound->game, grid->instance, dealer->search, true)) {
        return false;
    }
    const int32_t side = grid->instance->rows;
    bound->dealer = dealer;
    bound->tasks = split_tree(side - 1);
    bound->screen =
        (Screen){&bound->game, .inner_bits = min32(bound->tasks.inner_bits, VECTOR_TASK_BITS)};
    game_offer_greedy(&bound->game);
    if (game_is_settled(&bound->game)) {
        return true;
    }
    /* A typical norm is sqrt(N) times smaller than the entries' total, and should not saturate. */
    const int64_t total_limit = (int64_t)(INT16_MAX * sqrt(side));
    if (!coarse_open(&bound->coarse, &bound->game, total_limit, INT16_MAX)) {
        return false;
    }
    coarse_allow(&bound->coarse, bit(min32(side - 1, VECTOR_TASK_BITS)));
    return open_tree(bound);
}

static void close_bound(void *state) {
    Bound *const bound = state;
    free(bound->tree);
    screen_close(&bound->screen);
    coarse_close(&bound->coarse);
    game_close(&bound->game);
}

const Method bound_method = {.state_bytes = sizeof(Bound),
                             .open = open_bound,
                             .take_turn = take_turn,
                             .close = close_bound,
                             .opening_work = 15};

static Outcome solve(const Instance *instance, Search *search) {
    return run_alone(&bound_method, instance, search);
}

static double operations(int64_t rows, int64_t columns) {
    return exp2(0.75 * (double)rows) * (double)columns;
}

const Variant VARIANT = {
    .idea = "decide the rows one by one, and drop a branch once it cannot win",
    .kind = BETTER_ALGORITHM,
    .solve = solve,
    .operations = operations,
    .threaded = true,
    .builds_on = "screen",
};
