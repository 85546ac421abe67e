/* A lower bound on the norms below a node. Let p be the sum of the decided rows and u its vector of
 * signs. For any signs x of the free rows R_i,
 *     |p + sum x_i R_i|_1  >=  u . (p + sum x_i R_i)  >=  |p|_1 - sum |u . R_i|.
 * On random grids u . R_i is about sqrt(N) times smaller than |R_i|_1, so this prunes where the
 * triangle inequality cannot.
 *
 * Bounds are biased down by the lane's limit. In 16-bit lanes the norm saturates, which only lowers
 * the bound, and taking the slack from it saturates just below a bound of zero. */
#pragma once

#include "kernels/masks/batches.h"
#include "kernels/rectangle/rectangle.h"
#include "kernels/vector/lookup.h"

enum { PAIR = 2, MOST_LANE_BITS = 5 };

/* The rows that may be free, lane_bits() to a level. A group is lookup_bits() columns, whose signs
 * make one index. */
typedef struct {
    int32_t columns, groups;
    Vec *tables;                                 /* for each level, each group, and each row */
    Vec row_sums[RECTANGLE_MAX_SIDE / LANES_64]; /* negated */
} FreeRows;

/* At its upper limit, a lane stands for any larger norm too. */
ALWAYS_INLINE Vec biased(LaneKind kind, int64_t norm) {
    return lane_splat(kind, clamp64(norm, -1, 2 * lane_limit(kind)) - lane_limit(kind));
}

ALWAYS_INLINE int32_t column_groups(LaneKind kind, int32_t columns) {
    return (columns + lookup_bits(kind) - 1) / lookup_bits(kind);
}

/* Takes in one level's rows. A table's entry adds up a row's steps in those of the group's columns
 * that its number has a bit for. */
ALWAYS_INLINE void add_free_rows(LaneKind kind, FreeRows *free_rows, const SignMatrix *matrix,
                                 const RowBlock *block) {
    const int32_t columns = matrix->columns, stride = slot_vectors(kind, columns);
    Vec *tables = free_rows->tables + block->first_row * free_rows->groups;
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
    for (int32_t row = block->first_row; row < block->first_row + block->rows; row++) {
        slot_set(kind, free_rows->row_sums, row, -sum_of(sign_row(matrix, row), columns));
    }
}

/* Adds `count` columns to the children's norms, and makes an index of the negative ones. */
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
ALWAYS_INLINE void take_slack(LaneKind kind, const FreeRows *free_rows, int32_t free_level,
                              Vec signs[][PAIR], Vec bounds[PAIR]) {
    const int32_t rows = lane_bits(kind);
    const Vec *tables = free_rows->tables + free_level * free_rows->groups * rows;
    Vec products[MOST_LANE_BITS * PAIR];
    for (int32_t index = 0; index < rows * PAIR; index++) {
        products[index] =
            slot_broadcast(kind, free_rows->row_sums, free_level * rows + index / PAIR);
    }
    for (int32_t group = 0; group < free_rows->groups; group++, tables += rows) {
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

/* Bounds the children of two nodes that have `height` levels below theirs. Returns how many of
 * those it took. */
ALWAYS_INLINE int32_t bound_children(LaneKind kind, const FreeRows *free_rows, const Level *level,
                                     int32_t height, const Node *nodes, Vec most,
                                     Vec bounds[PAIR]) {
    const int32_t columns = free_rows->columns, last = free_rows->groups - 1,
                  bits = lookup_bits(kind);
    Vec signs[RECTANGLE_MAX_SIDE][PAIR];
    bounds[0] = bounds[1] = biased(kind, 0);
    for (int32_t group = 0; group < last; group++) {
        measure_group(kind, level, nodes, group * bits, bits, bounds, signs[group]);
    }
    measure_group(kind, level, nodes, last * bits, columns - last * bits, bounds, signs[last]);

    /* More slack only keeps more children, so stop once all are kept. */
    int32_t taken = 0;
    for (bool goes_on = true; goes_on;) {
        take_slack(kind, free_rows, taken++, signs, bounds);
        goes_on = taken < height &&
                  vec_any(lane_greater(kind, lane_max(kind, bounds[0], bounds[1]), most));
    }
    return taken;
}
