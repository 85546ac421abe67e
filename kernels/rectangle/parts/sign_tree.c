/* A depth-first search that decides lane_bits() rows per level, one child per lane.
 *
 * The bound: let p be the sum of the decided rows and u its vector of signs. For any signs x of
 * the free rows R_i,
 *     |p + sum x_i R_i|_1  >=  u . (p + sum x_i R_i)  >=  |p|_1 - sum |u . R_i|.
 * On random grids u . R_i is about sqrt(N) times smaller than |R_i|_1, so this prunes where the
 * triangle inequality cannot.
 *
 * In 16-bit lanes both sums saturate. That only lowers the bound: a saturated norm is too small,
 * and a saturated slack leaves the bound at or below zero. */
#include "kernels/rectangle/parts/sign_tree.h"

#include "kernels/masks/lane_tables.h"
#include "kernels/rectangle/rectangle.h"

enum { MOST_LANE_BITS = 5, MOST_SLOT_VECTORS = RECTANGLE_MAX_SIDE / LANES_64 };

struct SignTree {
    LaneKind kind;
    const SignMatrix *matrix;
    int32_t inner_bits, levels;
    RowBlock blocks[RECTANGLE_MAX_SIDE]; /* block 0, the lowest rows, is decided last */
    Vec row_sums[MOST_SLOT_VECTORS];
    Vec child_totals; /* for each setting of block 1, the sum of its entries */
    Vec storage[];
};

ALWAYS_INLINE void fill_tree(LaneKind kind, SignTree *tree) {
    const SignMatrix *const matrix = tree->matrix;
    int64_t scratch[RECTANGLE_MAX_SIDE];
    for (int32_t level = 0; level < tree->levels; level++) {
        const int32_t first = level * lane_bits(kind);
        const int32_t rows = min32(lane_bits(kind), tree->inner_bits - first);
        Vec *const storage = tree->storage + level * row_block_vectors(kind, matrix->columns);
        tree->blocks[level] = row_block(kind, matrix, first, rows, storage, scratch);
    }
    tree->child_totals =
        tree->levels > 1 ? block_totals(kind, &tree->blocks[1], matrix->columns) : (Vec){0};
    for (int32_t row = 0; row < tree->inner_bits; row++) {
        slot_set(kind, tree->row_sums, row, -sum_of(sign_row(matrix, row), matrix->columns));
    }
}

SignTree *sign_tree_open(const SignMatrix *matrix, LaneKind kind, int32_t inner_bits) {
    kind = kind == LANE_16 ? LANE_16 : LANE_WIDE;
    const int32_t levels = max32(1, (inner_bits + lane_bits(kind) - 1) / lane_bits(kind));
    const size_t vectors = (size_t)(levels * row_block_vectors(kind, matrix->columns));
    SignTree *const tree = allocate(1, sizeof *tree + vectors * sizeof(Vec));
    if (!tree) {
        return NULL;
    }
    tree->kind = kind;
    tree->matrix = matrix;
    tree->inner_bits = inner_bits;
    tree->levels = levels;
    if (kind == LANE_16) {
        fill_tree(LANE_16, tree);
    } else {
        fill_tree(LANE_WIDE, tree);
    }
    return tree;
}

/* Adds |u . R_i| for the rows of one free block: each is the row's sum, less twice its entries
 * in the negative columns. With `norm`, also measures the children on the way. */
ALWAYS_INLINE Vec add_slack(LaneKind kind, const SignTree *tree, const RowBlock *block,
                            const RowBlock *free_block, const Vec *sums, Vec slack, Vec *norm) {
    const int32_t columns = tree->matrix->columns, stride = slot_vectors(kind, columns);
    Vec products[MOST_LANE_BITS];
    for (int32_t row = 0; row < lane_bits(kind); row++) {
        products[row] = slot_broadcast(kind, tree->row_sums, free_block->first_row + row);
    }
    for (int32_t column = 0; column < columns; column++) {
        const Vec sum =
            lane_add(kind, block->by_column[column], slot_broadcast(kind, sums, column));
        if (norm) {
            *norm = lane_add_saturating(kind, *norm, lane_abs(kind, sum));
        }
        for (int32_t row = 0; row < lane_bits(kind); row++) {
            const Vec step = slot_broadcast(kind, free_block->steps + row * stride, column);
            products[row] = lane_add_if_negative(kind, sum, products[row], step);
        }
    }
    for (int32_t row = 0; row < lane_bits(kind); row++) {
        slack = lane_add_saturating(kind, slack, lane_abs(kind, products[row]));
    }
    return slack;
}

/* Lower bounds for the children of the node whose decided rows add up to `sums`. */
ALWAYS_INLINE Vec bound_children(LaneKind kind, const SignTree *tree, int32_t level,
                                 const Vec *sums, Vec most, int64_t *operations) {
    const RowBlock *const block = &tree->blocks[level];
    const int32_t columns = tree->matrix->columns;
    Vec norm = {0};
    *operations += 3 * (int64_t)columns;
    if (level == 0) {
#pragma GCC unroll 2
        for (int32_t column = 0; column < columns; column++) {
            const Vec sum =
                lane_add(kind, block->by_column[column], slot_broadcast(kind, sums, column));
            norm = lane_add_saturating(kind, norm, lane_abs(kind, sum));
        }
        return norm;
    }
    Vec slack = add_slack(kind, tree, block, &tree->blocks[0], sums, (Vec){0}, &norm);
    int32_t used = 1;
    /* More slack only keeps more children, so stop once all are kept. */
    for (; used < level && vec_any(lane_greater(kind, lane_sub(kind, norm, slack), most)); used++) {
        slack = add_slack(kind, tree, block, &tree->blocks[used], sums, slack, NULL);
    }
    *operations += (int64_t)columns * (used * (lane_bits(kind) + 2) - 1);
    return used < level ? (Vec){0} : lane_sub(kind, norm, slack);
}

/* Most of the work is in rating leaves that all lose. This keeps only those children of a level 1
 * node that may have a winning leaf, with no branch to mispredict, and with two operations a
 * column: |b - a| = 2 max(a, b) - a - b. A norm that wraps round can only keep a child too many. */
ALWAYS_INLINE uint64_t promising_children(LaneKind kind, const SignTree *tree, const Vec *sums,
                                          uint64_t children, Vec most, int64_t *operations) {
    enum { TOGETHER = 3 };
    const int32_t columns = tree->matrix->columns, stride = slot_vectors(kind, columns);
    const Vec bias = lane_splat(kind, lane_limit(kind) + 1);
    Vec negated[RECTANGLE_MAX_SIDE], linear = bias;
    for (int32_t column = 0; column < columns; column++) {
        const Vec sum =
            lane_add(kind, tree->blocks[0].by_column[column], slot_broadcast(kind, sums, column));
        negated[column] = lane_sub(kind, (Vec){0}, sum);
        linear = lane_sub(kind, linear, sum);
    }
    *operations += (int64_t)columns * (3 + 2 * __builtin_popcountll(children));
    uint64_t promising = 0;
    while (children) {
        int32_t lanes[TOGETHER];
        Vec maxima[TOGETHER] = {0};
        for (int32_t index = 0; index < TOGETHER; index++) {
            lanes[index] = children ? lowest_bit(children) : lanes[0];
            children &= children - 1;
        }
#pragma GCC unroll 2
        for (int32_t column = 0; column < columns; column++) {
            for (int32_t index = 0; index < TOGETHER; index++) {
                const Vec child =
                    slot_broadcast(kind, tree->blocks[1].by_lane + lanes[index] * stride, column);
                maxima[index] =
                    lane_add(kind, maxima[index], lane_max(kind, negated[column], child));
            }
        }
        for (int32_t index = 0; index < TOGETHER; index++) {
            const Vec rest = lane_add(
                kind, linear, lane_splat(kind, lane_get(kind, &tree->child_totals, lanes[index])));
            const Vec norms = lane_sub(kind, lane_add(kind, maxima[index], maxima[index]), rest);
            promising |= (uint64_t)any_lane_at_least(kind, lane_sub(kind, most, bias), norms)
                         << lanes[index];
        }
    }
    return promising;
}

ALWAYS_INLINE Vec most_allowed(LaneKind kind, const Filter *filter) {
    return lane_splat(kind, clamp64(filter->needed(filter), -1, lane_limit(kind)));
}

ALWAYS_INLINE bool search_task(LaneKind kind, const SignTree *tree, int64_t task, Filter *filter,
                               int64_t *operations) {
    const SignMatrix *const matrix = tree->matrix;
    const int32_t stride = slot_vectors(kind, matrix->columns);
    /* Per level: the node being expanded, and its children still to visit. */
    Vec sums[RECTANGLE_MAX_SIDE][MOST_SLOT_VECTORS];
    uint64_t masks[RECTANGLE_MAX_SIDE], waiting[RECTANGLE_MAX_SIDE];

    int32_t level = tree->levels - 1;
    int64_t root[RECTANGLE_MAX_SIDE];
    masks[level] = (uint64_t)task << tree->inner_bits;
    signed_sums(matrix, tree->inner_bits, matrix->rows, masks[level], root);
    fill_slots(kind, sums[level], stride, root, matrix->columns, 1);
    Vec most = most_allowed(kind, filter);
    for (;;) {
        const Vec bounds = bound_children(kind, tree, level, sums[level], most, operations);
        uint64_t kept = lanes_at_least(kind, most, bounds) & block_lanes(&tree->blocks[level]);
        while (level == 0 && kept) {
            const int32_t lane = lowest_bit(kept);
            const Vec norms = bounds;
            if (!filter->inspect(filter, masks[0] | (uint64_t)lane, lane_get(kind, &norms, lane))) {
                return false;
            }
            most = most_allowed(kind, filter);
            kept &= (kept - 1) & lanes_at_least(kind, most, bounds);
        }
        /* At the lane's limit, `most` stands for any larger norm too. */
        if (level == 1 && kept && lane_get(kind, &most, 0) < lane_limit(kind)) {
            kept = promising_children(kind, tree, sums[1], kept, most, operations);
        }
        waiting[level] = kept;
        while (!waiting[level]) {
            if (++level == tree->levels) {
                return true;
            }
        }
        const RowBlock *const block = &tree->blocks[level];
        const int32_t lane = lowest_bit(waiting[level]);
        waiting[level] &= waiting[level] - 1;
        masks[level - 1] = masks[level] | (uint64_t)lane << block->first_row;
        slots_add(kind, sums[level - 1], sums[level], block->by_lane + lane * stride, stride);
        level--;
    }
}

bool sign_tree_task(SignTree *tree, int64_t task, Filter *filter, int64_t *operations) {
    if (filter->needed(filter) < 0) {
        return true; /* no norm is negative */
    }
    int64_t count = 0;
    const bool finished = tree->kind == LANE_16
                              ? search_task(LANE_16, tree, task, filter, &count)
                              : search_task(LANE_WIDE, tree, task, filter, &count);
    *operations += count;
    return finished;
}
