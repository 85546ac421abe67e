/* A search that decides lane_bits() rows per level, as masks/batches.h describes.
 *
 * The bound: let p be the sum of the decided rows and u its vector of signs. For any signs x of
 * the free rows R_i,
 *     |p + sum x_i R_i|_1  >=  u . (p + sum x_i R_i)  >=  |p|_1 - sum |u . R_i|.
 * On random grids u . R_i is about sqrt(N) times smaller than |R_i|_1, so this prunes where the
 * triangle inequality cannot.
 *
 * Bounds are biased down by the lane's limit. In 16-bit lanes the norm saturates, which only lowers
 * the bound, and taking the slack from it saturates just below a bound of zero. */
#include "kernels/rectangle/parts/sign_tree.h"

#include "kernels/masks/batches.h"
#include "kernels/rectangle/rectangle.h"
#include "kernels/vector/lookup.h"

enum { PAIR = 2, MOST_LANE_BITS = 5, MOST_SLOT_VECTORS = RECTANGLE_MAX_SIDE / LANES_64 };

/* A group is lookup_bits() columns, whose signs make one index. */
struct SignTree {
    LaneKind kind;
    const SignMatrix *matrix;
    int32_t inner_bits, height, groups;
    Vec *sign_tables;                /* for each level but the highest, each group, and each row */
    Vec row_sums[MOST_SLOT_VECTORS]; /* negated */
    Level levels[];                  /* level 0, the lowest rows, is decided last */
};

/* A table's entry adds up a row's steps in those of the group's columns that its number has a bit
 * for. */
ALWAYS_INLINE void fill_sign_tables(LaneKind kind, const RowBlock *block, int32_t columns,
                                    Vec *tables) {
    const int32_t stride = slot_vectors(kind, columns);
    for (int32_t first = 0; first < columns; first += lookup_bits(kind)) {
        for (int32_t row = 0; row < lane_bits(kind); row++) {
            Vec entries = {0};
            for (int32_t offset = 0; offset < lookup_bits(kind) && first + offset < columns;
                 offset++) {
                const Vec step = slot_broadcast(kind, block->steps + row * stride, first + offset);
                entries = table_add(kind, entries, offset, step);
            }
            *tables++ = entries;
        }
    }
}

ALWAYS_INLINE SignTree *open_tree(LaneKind kind, const SignMatrix *matrix, int32_t inner_bits) {
    const int32_t columns = matrix->columns, rows = lane_bits(kind);
    const int32_t height = max32(1, (inner_bits + rows - 1) / rows);
    const int32_t groups = (columns + lookup_bits(kind) - 1) / lookup_bits(kind);
    const size_t vectors = (size_t)(level_vectors(kind, columns) + groups * rows);
    SignTree *const tree =
        allocate(1, sizeof *tree + (size_t)height * (sizeof(Level) + vectors * sizeof(Vec)));
    if (!tree) {
        return NULL;
    }
    *tree = (SignTree){kind,   matrix, inner_bits,
                       height, groups, .sign_tables = (Vec *)(tree->levels + height)};
    Vec *storage = tree->sign_tables + height * groups * rows;
    int64_t scratch[RECTANGLE_MAX_SIDE];
    for (int32_t index = 0; index < height; index++, storage += level_vectors(kind, columns)) {
        Level *const level = &tree->levels[index];
        level_open(kind, level, matrix, index * rows, min32(rows, inner_bits - index * rows),
                   storage, scratch);
        if (index < height - 1) {
            fill_sign_tables(kind, &level->block, columns,
                             tree->sign_tables + index * groups * rows);
        }
    }
    for (int32_t row = 0; row < inner_bits; row++) {
        slot_set(kind, tree->row_sums, row, -sum_of(sign_row(matrix, row), columns));
    }
    return tree;
}

SignTree *sign_tree_open(const SignMatrix *matrix, LaneKind kind, int32_t inner_bits) {
    return kind == LANE_16 ? open_tree(LANE_16, matrix, inner_bits)
                           : open_tree(LANE_WIDE, matrix, inner_bits);
}

/* Adds `count` columns from `first` to the children's norms, and makes an index of the negative
 * ones.
 */
ALWAYS_INLINE void measure_group(LaneKind kind, const Level *level, const Node *nodes,
                                 int32_t first, int32_t count, Vec norms[PAIR], Vec signs[PAIR]) {
    Vec negative[PAIR];
    for (int32_t offset = 0; offset < lookup_bits(kind) && (offset == 0 || offset < count);
         offset++) {
        const Vec settings = vec_in_register(level->block.by_column[first + offset]);
        for (int32_t index = 0; index < PAIR; index++) {
            const Vec sum = slot_broadcast(kind, nodes[index].sums, first + offset);
            norms[index] = lane_add_saturating(kind, norms[index],
                                               lane_abs(kind, lane_sub(kind, settings, sum)));
            negative[index] = index_where_greater(kind, offset ? negative[index] : index_zero(kind),
                                                  offset, sum, settings);
        }
    }
    for (int32_t index = 0; index < PAIR; index++) {
        signs[index] = negative[index];
    }
}

/* Takes away |u . R_i| for the rows of one free level: each is the row's sum, less twice its
 * entries in the negative columns. One lookup gives that part for a whole group. */
ALWAYS_INLINE void take_slack(LaneKind kind, const SignTree *tree, int32_t free_level,
                              Vec signs[][PAIR], Vec bounds[PAIR]) {
    const int32_t rows = lane_bits(kind);
    const Vec *tables = tree->sign_tables + free_level * tree->groups * rows;
    Vec products[MOST_LANE_BITS * PAIR];
    for (int32_t index = 0; index < rows * PAIR; index++) {
        products[index] = slot_broadcast(kind, tree->row_sums, free_level * rows + index / PAIR);
    }
    for (int32_t group = 0; group < tree->groups; group++, tables += rows) {
        for (int32_t index = 0; index < rows * PAIR; index++) {
            const Vec part = lane_lookup(kind, tables[index / PAIR], signs[group][index % PAIR]);
            products[index] = lane_add(kind, products[index], part);
        }
    }
    for (int32_t index = 0; index < rows * PAIR; index++) {
        bounds[index % PAIR] =
            lane_sub_saturating(kind, bounds[index % PAIR], lane_abs(kind, products[index]));
    }
}

/* Biased lower bounds for the children of two nodes. Returns how many free levels it took. */
ALWAYS_INLINE int32_t bound_children(LaneKind kind, const SignTree *tree, int32_t height,
                                     const Node *nodes, Vec most, Vec bounds[PAIR]) {
    const Level *const level = &tree->levels[height];
    const int32_t columns = tree->matrix->columns, last = tree->groups - 1,
                  bits = lookup_bits(kind);
    Vec signs[RECTANGLE_MAX_SIDE][PAIR];
    bounds[0] = bounds[1] = lane_splat(kind, -lane_limit(kind));
    for (int32_t group = 0; group < last; group++) {
        measure_group(kind, level, nodes, group * bits, bits, bounds, signs[group]);
    }
    measure_group(kind, level, nodes, last * bits, columns - last * bits, bounds, signs[last]);

    /* More slack only keeps more children, so stop once all are kept. */
    int32_t taken = 0;
    for (bool goes_on = true; goes_on;) {
        take_slack(kind, tree, taken++, signs, bounds);
        goes_on = taken < height &&
                  vec_any(lane_greater(kind, lane_max(kind, bounds[0], bounds[1]), most));
    }
    return taken;
}

/* At its upper limit, a lane stands for any larger norm too. */
ALWAYS_INLINE Vec biased(LaneKind kind, int64_t norm) {
    return lane_splat(kind, clamp64(norm, -1, 2 * lane_limit(kind)) - lane_limit(kind));
}

/* Keeps the children whose bound is at most `needed`. Returns its vector operations. */
ALWAYS_INLINE int64_t prune(LaneKind kind, SignTree *tree, int32_t height, int64_t needed) {
    Level *const level = &tree->levels[height];
    const int32_t columns = tree->matrix->columns, count = level->count;
    const Vec most = biased(kind, needed);
    int64_t slacks = 0;
    for (Node *nodes = level->nodes; height == 0 && nodes < level->nodes + count;
         nodes += TOGETHER) {
        Vec norms[TOGETHER];
        rate_children(kind, level, nodes, TOGETHER, columns, norms);
        for (int32_t index = 0; index < TOGETHER; index++) {
            nodes[index].waiting = lanes_at_least(kind, most, norms[index]) & level->children;
        }
    }
    for (Node *nodes = level->nodes; height > 0 && nodes < level->nodes + count; nodes += PAIR) {
        Vec bounds[PAIR];
        slacks += bound_children(kind, tree, height, nodes, most, bounds);
        for (int32_t index = 0; index < PAIR; index++) {
            nodes[index].waiting = lanes_at_least(kind, most, bounds[index]) & level->children;
        }
    }
    drop_dead_ends(level);
    return (int64_t)count * columns * (height ? 5 : 2) +
           2 * slacks * PAIR * lane_bits(kind) * tree->groups;
}

/* Passes the filter the masks of level 0. They are rated again, since a norm may have wrapped
 * round, and since each may lower the needed norm. False if the filter gives up. */
ALWAYS_INLINE bool inspect_leaves(LaneKind kind, Level *level, int32_t columns, Filter *filter) {
    for (; level->count > 0; level->count--) {
        const Node *const node = &level->nodes[level->count - 1];
        Vec norms = biased(kind, 0);
        for (int32_t column = 0; column < columns; column++) {
            const Vec sum = lane_sub(kind, level->block.by_column[column],
                                     slot_broadcast(kind, node->sums, column));
            norms = lane_add_saturating(kind, norms, lane_abs(kind, sum));
        }
        for (uint64_t lanes = node->waiting;
             (lanes &= lanes_at_least(kind, biased(kind, filter->needed(filter)), norms));
             lanes &= lanes - 1) {
            const int64_t norm = lane_get(kind, &norms, lowest_bit(lanes)) + lane_limit(kind);
            if (!filter->inspect(filter, child_mask(level, node, lowest_bit(lanes)), norm)) {
                return false;
            }
        }
    }
    return true;
}

ALWAYS_INLINE bool search_task(LaneKind kind, SignTree *tree, int64_t task, Filter *filter,
                               int64_t *operations) {
    const SignMatrix *const matrix = tree->matrix;
    const uint64_t mask = (uint64_t)task << tree->inner_bits;
    int64_t root[RECTANGLE_MAX_SIDE];
    signed_sums(matrix, tree->inner_bits, matrix->rows, mask, root);
    plant_root(kind, &tree->levels[tree->height - 1], mask, root, matrix->columns);
    int64_t needed = filter->needed(filter);
    for (int32_t height = tree->height - 1; needed >= 0; height--) { /* no norm is negative */
        *operations += prune(kind, tree, height, needed);
        if (height == 0 && tree->levels[0].count > 0) {
            if (!inspect_leaves(kind, &tree->levels[0], matrix->columns, filter)) {
                return false;
            }
            needed = filter->needed(filter);
        }
        while (tree->levels[height].count == 0) {
            if (++height == tree->height) {
                return true;
            }
        }
        descend(kind, &tree->levels[height], &tree->levels[height - 1], matrix->columns);
    }
    return true;
}

bool sign_tree_task(SignTree *tree, int64_t task, Filter *filter, int64_t *operations) {
    return tree->kind == LANE_16 ? search_task(LANE_16, tree, task, filter, operations)
                                 : search_task(LANE_WIDE, tree, task, filter, operations);
}
