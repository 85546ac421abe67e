/* Where one value outweighs the rest of its column, as on a heavy diagonal, the column's signed sum
 * has the sign of that value's row. The norm is then a quadratic form in the rows' signs, which a
 * Russian-doll search minimises: it solves the first row alone, then the first two, and so on, and
 * each result bounds the undecided rows of the later searches.
 *
 * Invariant: on any grid the form is at most the norm, as parts/form.h shows, and only bounds it.
 * Every mask that gets through is scored exactly. About 2^(N/2) * N with a heavy diagonal, and
 * O(2^N * N^2) without. */
#include "kernels/rectangle/parts/form.h"
#include "kernels/rectangle/parts/game.h"
#include "kernels/rectangle/parts/method.h"
#include "kernels/rectangle/parts/walk.h"

#include <math.h>

typedef struct {
    Game game;
    Dealer *dealer;
    Form form;
    Walk walk;
    FormNode nodes[RECTANGLE_MAX_SIDE + 1]; /* by their number of free rows */
    int64_t least[RECTANGLE_MAX_SIDE + 1];  /* of the couplings among the first n rows alone */
    int32_t doll;                           /* the last n whose least has been sought */
    int32_t last_doll;                      /* larger ones are not worth their search */
    int32_t inner_rows;                     /* those that a task leaves free */
    int64_t task, total_index, root_floor;
    bool is_in_doll, has_task;
    int64_t tasks_taken;
} Tree;

static int64_t needed_value(const Tree *tree) {
    return tree->game.filter.needed(&tree->game.filter) * FORM_UNITS;
}

/* Bounds the walk's node, and moves on to the next one. Returns its work. */
static int64_t visit(Tree *tree) {
    Walk *const walk = &tree->walk;
    const int32_t row = walk->free_rows, side = tree->game.matrix.rows;
    const FormNode *const node = &tree->nodes[row];
    const int64_t slack = form_decide(&tree->form, tree->nodes, row, has_bit(walk->mask, row));
    const int64_t bound = node->value - slack + tree->least[row];
    const bool may_win =
        tree->is_in_doll ? bound < tree->least[tree->doll]
                         : bound <= needed_value(tree) && form_can_reach(&tree->form, node, row);
    if (may_win && row > 0) {
        walk_down(walk, node->fields[row - 1] > 0, true); /* the better sign comes first */
        return 12 + row / 2;
    }
    if (may_win && tree->is_in_doll) {
        tree->least[tree->doll] = bound;
    } else if (may_win) {
        game_offer(&tree->game, reordered(walk->mask, tree->form.shared->source_row));
    }
    (void)walk_back(walk);
    return may_win ? side * side / 5 : 12 + row / 2;
}

static void start_doll(Tree *tree) {
    const int32_t rows = ++tree->doll;
    tree->least[rows] = INT64_MAX;
    tree->nodes[rows] = (FormNode){0};
    tree->walk = walk_from(rows - 1, 0);
}

/* A task is the totals, and the signs of the last few rows. Returns the work of preparing it. */
static int64_t prepare_task(Tree *tree) {
    Form *const form = &tree->form;
    const int32_t side = form->shared->side, task_bits = side - 1 - tree->inner_rows;
    FormNode *const root = &tree->nodes[side];
    int64_t work = 8;
    if (tree->total_index != tree->task >> task_bits) {
        tree->total_index = tree->task >> task_bits;
        root->wanted = nth_totals(form->shared, tree->total_index);
        tree->root_floor = FORM_UNITS * floor_of_totals(form->shared, root->wanted);
        work += side;
        if (tree->root_floor <= needed_value(tree)) {
            tree->doll = form_set_totals(form, root->wanted) ? 0 : tree->doll;
            root->value = form->constant;
            memcpy(root->fields, form->fields, sizeof root->fields);
            tree->root_floor = form_floor(form);
            work += 4 * side * side;
        }
    }
    /* Most totals fall to those rough bounds, and need no dolls. */
    tree->has_task = tree->root_floor <= needed_value(tree);
    return work;
}

static int64_t start_task(Tree *tree) {
    const int32_t side = tree->game.matrix.rows, inner_rows = tree->inner_rows;
    const int64_t count = (int64_t)bit(side - 1 - inner_rows);
    const uint64_t mask = (uint64_t)scattered(tree->task % count, count) << inner_rows;
    for (int32_t rows = tree->last_doll + 1; rows <= inner_rows; rows++) {
        tree->least[rows] =
            tree->least[rows - 1] - (tree->form.reach[rows] - tree->form.reach[rows - 1]);
    }
    tree->tasks_taken++;
    for (int32_t row = side - 1; row > inner_rows; row--) {
        (void)form_decide(&tree->form, tree->nodes, row, has_bit(mask, row));
    }
    tree->walk = walk_from(inner_rows, mask);
    tree->has_task = false;
    return (side - inner_rows) * side;
}

static bool is_open(const void *tree_pointer, PerPart totals) {
    const Tree *const tree = tree_pointer;
    return FORM_UNITS * floor_of_totals(tree->form.shared, totals) <= needed_value(tree);
}

static TurnEnd take_turn(void *state, Turn *turn) {
    Tree *const tree = state;
    const int32_t task_bits = tree->game.matrix.rows - 1 - tree->inner_rows;
    const int64_t task_count = (int64_t)count_totals(tree->form.shared) << task_bits;
    TurnEnd end = PAUSED;
    while (end == PAUSED && turn->work_left > 0) {
        if (tree->walk.is_under_way) {
            turn->work_left -= visit(tree);
        } else if (tree->has_task) {
            tree->is_in_doll = tree->doll < tree->last_doll;
            if (tree->is_in_doll) {
                start_doll(tree);
            } else {
                turn->work_left -= start_task(tree);
            }
        } else if (deal_task(tree->dealer, task_count, &tree->task)) {
            turn->work_left -= prepare_task(tree);
        } else {
            end = FINISHED;
        }
    }
    const double searched = ldexp((double)tree->tasks_taken, -task_bits);
    const int32_t ahead =
        count_open_totals(tree->form.shared, tree->total_index + 1, is_open, tree);
    turn->done =
        searched / (searched + 1 + sqrt(ahead)); /* most of those close after a few nodes */
    return end;
}

static bool open_tree(void *state, const Grid *grid, Dealer *dealer) {
    Tree *const tree = state;
    const int32_t side = grid->instance->rows;
    if (!game_open(&tree->game, grid->instance, dealer->search, false)) {
        return false;
    }
    game_offer_stripes(&tree->game);
    form_open(&tree->form, grid->shared);
    tree->dealer = dealer;
    tree->total_index = -1;
    /* Bounds prune next to nothing near the root, so the last rows need no dolls. */
    tree->last_doll = side - 1 - max32(side - 12, 0) / 3;
    const int32_t most_task_bits = 16 - (int32_t)log2(count_totals(tree->form.shared));
    tree->inner_rows = max32(tree->last_doll, side - 1 - most_task_bits);
    return true;
}

static void close_tree(void *state) {
    game_close(&((Tree *)state)->game);
}

const Method diagonal_method = {.state_bytes = sizeof(Tree),
                                .open = open_tree,
                                .take_turn = take_turn,
                                .close = close_tree,
                                .opening_work = 30,
                                .uses_shared_part = true};

static Outcome solve(const Instance *instance, Search *search) {
    return run_alone(&diagonal_method, instance, search);
}

static double operations(int64_t rows, int64_t columns) {
    return exp2((double)rows) * (double)(rows * columns);
}

const Variant VARIANT = {
    .idea = "let each column's largest value set its sign, which suits a heavy diagonal",
    .kind = BETTER_ALGORITHM,
    .solve = solve,
    .operations = operations,
    .threaded = true,
    .builds_on = "bound",
};
