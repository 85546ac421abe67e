/* Take out the part that all rows share, as parts/shared_part.h explains, and search each value
 * that its total can have. A node's bound adds up the floors of parts/column_floors.h, or is
 * that of parts/joint_floor.h. A table keeps what each finished node has proven, so that a second
 * way to the same sums need not redo it.
 *
 * Invariant: no mask below a node has a norm under the node's floor. Polynomial where the residues
 * are a diagonal, a band or a staircase, and O(2^N * N) for each total on a random grid. */
#include "kernels/rectangle/parts/form.h"
#include "kernels/rectangle/parts/game.h"
#include "kernels/rectangle/parts/joint_floor.h"
#include "kernels/rectangle/parts/method.h"
#include "kernels/rectangle/parts/seen_nodes.h"
#include "kernels/rectangle/parts/walk.h"

#include <math.h>

typedef struct {
    Game game;
    Floors *floors;
    JointFloors *joint;
    Form form;
    SeenNodes seen;
    Walk walk;
    FloorNode nodes[RECTANGLE_MAX_SIDE + 1][2]; /* by the last decided row, and its sign */
    double least[RECTANGLE_MAX_SIDE + 1]; /* the lowest floor among a node's finished children */
    int32_t totals_tried, totals_searched;
    int32_t tallest; /* the most free rows of a node whose search has ended */
} Tree;

/* The walk's node, or one of its ancestors. */
static const FloorNode *node_at(const Tree *tree, int32_t free_rows) {
    return &tree->nodes[free_rows][has_bit(tree->walk.mask, free_rows)];
}

static Place place_at(const Tree *tree, int32_t free_rows) {
    return (Place){tree->walk.mask & -bit(free_rows), tree->totals_tried - 1, free_rows};
}

/* Passes the floor of the walk's node up, and keeps that of each node that ends with it. */
static void go_back(Tree *tree, double floor) {
    for (int32_t parent = tree->walk.free_rows + 1; parent < tree->game.matrix.rows; parent++) {
        floor = tree->least[parent] = floor < tree->least[parent] ? floor : tree->least[parent];
        if (has_bit(tree->walk.pending, parent - 1)) {
            break;
        }
        seen_store(&tree->seen, node_at(tree, parent), place_at(tree, parent), floor);
        tree->tallest = max32(tree->tallest, parent);
    }
    (void)walk_back(&tree->walk);
}

/* Rates both children of the walk's node, and goes down to the better. Or it goes back. */
static void visit(Tree *tree, Turn *turn) {
    Walk *const walk = &tree->walk;
    const int32_t free_rows = walk->free_rows, side = tree->game.matrix.rows;
    const double needed = (double)tree->game.filter.needed(&tree->game.filter);
    const FloorNode *const node = node_at(tree, free_rows);
    double floor = seen_floor(&tree->seen, tree->floors, node, place_at(tree, free_rows), needed);
    if (floor <= needed) {
        floor = fmax(floor, joint_floor(tree->joint, node, free_rows, needed, &turn->work_left));
    }
    if (floor > needed || free_rows == 0) {
        if (floor <= needed) {
            game_offer(&tree->game, reordered(walk->mask, tree->floors->shared->source_row));
        }
        turn->work_left -= floor > node->floor ? 5 * side : 20;
        go_back(tree, floor);
        return;
    }
    FloorNode *const children = tree->nodes[free_rows - 1];
    for (int32_t flips = 0; flips < 2; flips++) {
        floors_descend(tree->floors, node, free_rows, flips ? -1 : 1, &children[flips]);
        __builtin_prefetch(seen_slot(&tree->seen, &children[flips], free_rows - 1));
    }
    turn->work_left -= 90 + 25 * __builtin_popcountll(tree->floors->open_groups[free_rows]);
    tree->least[free_rows] = IMPOSSIBLE;
    /* A mask ties with its complement, so the last row is never flipped. */
    const bool tries_both = free_rows < side;
    walk_down(walk, tries_both && children[1].floor < children[0].floor, tries_both);
}

/* Whether a total has a chance, to judge by its offsets and then by its first node. */
static bool is_open(const void *tree_pointer, PerPart totals) {
    const Tree *const tree = tree_pointer;
    const SharedPart *const shared = tree->floors->shared;
    const int64_t needed = tree->game.filter.needed(&tree->game.filter);
    if (floor_of_totals(shared, totals) > needed) {
        return false;
    }
    FloorNode node;
    floors_root(tree->floors, totals, &node);
    floors_descend(tree->floors, &node, shared->side, 1, &node);
    return node.floor <= (double)needed;
}

/* The table makes the search speed up so much, within a total and from one to the next, that only a
 * guess is possible. */
static double estimate_done(const Tree *tree) {
    const int32_t open_totals =
        count_open_totals(tree->floors->shared, tree->totals_tried, is_open, tree);
    const double within =
        tree->walk.is_under_way ? pow((double)tree->tallest / tree->game.matrix.rows, 12) : 1;
    return (max32(tree->totals_searched - 1, 0) + within) /
           fmax(tree->totals_searched + sqrt(open_totals), 1);
}

/* Unlike the floors, the form of parts/form.h knows that the rows must make up the totals. Where
 * the residues are a diagonal, that rules out most totals at once. */
static void start_next_total(Tree *tree, Turn *turn) {
    const SharedPart *const shared = tree->floors->shared;
    const PerPart totals = nth_totals(shared, tree->totals_tried++);
    turn->work_left -= 10 + shared->side;
    tree->tallest = 0;
    if (!is_open(tree, totals)) {
        return;
    }
    tree->totals_searched++;
    (void)form_set_totals(&tree->form, totals);
    turn->work_left -= 4 * shared->side * shared->side;
    if (form_floor(&tree->form) <= FORM_UNITS * tree->game.filter.needed(&tree->game.filter)) {
        floors_root(tree->floors, totals, tree->nodes[shared->side]);
        tree->walk = walk_from(shared->side, 0);
    }
}

static TurnEnd take_turn(void *state, Turn *turn) {
    Tree *const tree = state;
    while (turn->work_left > 0) {
        const bool has_totals_left = tree->totals_tried < count_totals(tree->floors->shared);
        if (game_is_settled(&tree->game) || !(tree->walk.is_under_way || has_totals_left)) {
            return FINISHED;
        }
        if (seen_is_full(&tree->seen) && !seen_grow(&tree->seen)) {
            return NO_MEMORY;
        }
        if (tree->walk.is_under_way) {
            visit(tree, turn);
        } else {
            start_next_total(tree, turn);
        }
    }
    turn->done = estimate_done(tree);
    return PAUSED;
}

static bool open_tree(void *state, const Grid *grid, Dealer *dealer) {
    Tree *const tree = state;
    if (!game_open(&tree->game, grid->instance, dealer->search, false)) {
        return false;
    }
    game_offer_stripes(&tree->game);
    form_open(&tree->form, grid->shared);
    tree->floors = floors_open(grid->shared);
    tree->joint = joint_floors_open(tree->floors);
    return tree->floors && tree->joint;
}

static void close_tree(void *state) {
    Tree *const tree = state;
    free(tree->seen.slots);
    free(tree->joint);
    free(tree->floors);
    game_close(&tree->game);
}

const Method floors_method = {.state_bytes = sizeof(Tree),
                              .open = open_tree,
                              .take_turn = take_turn,
                              .close = close_tree,
                              .opening_work = 350,
                              .uses_shared_part = true,
                              .has_one_state = true};

static Outcome solve(const Instance *instance, Search *search) {
    return run_alone(&floors_method, instance, search);
}

static double operations(int64_t rows, int64_t columns) {
    return exp2((double)rows) * (double)(rows * columns);
}

const Variant VARIANT = {
    .idea = "take out what all rows share, and bound each column and each pair of similar columns",
    .kind = BETTER_ALGORITHM,
    .solve = solve,
    .operations = operations,
    .builds_on = "bound",
};
