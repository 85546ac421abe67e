/* A small grid in 16 bits, and the signed sums of three sets of its rows.
 *
 * From its lowest bit up, a mask holds a leaf, a lane and a branch. A branch and a lane together
 * make a node, in which only the leaf's rows are free. The lanes' and the leaves' sums are negated,
 * so that a mask's column sums are branch - lane - leaf. */
#pragma once

#include "kernels/rectangle/parts/coarse.h"
#include "kernels/vector/bytes.h"

enum { SHORT_MAX_SIDE = 18, SHORT_COLUMNS = 32 };

enum {
    LEAF_ROWS = 5,
    LEAVES = 1 << LEAF_ROWS,
    LANE_ROWS = __builtin_ctz(LANES_8),
    FIRST_BRANCH_ROW = LEAF_ROWS + LANE_ROWS,
    MOST_NODES = 1 << (SHORT_MAX_SIDE - 1 - LEAF_ROWS),
    MOST_BRANCHES = MOST_NODES / LANES_8,
};

/* The columns beyond the grid's hold 0. */
typedef struct {
    _Alignas(VECTOR_BYTES) int16_t at[SHORT_COLUMNS];
} ShortRow;

typedef struct {
    ShortRow rows[SHORT_MAX_SIDE];
    ShortRow leaves[LEAVES], lanes[LANES_8], branches[MOST_BRANCHES];
    int32_t side, branch_count;
    int32_t gain; /* a norm here is this many times the coarse one */
} ShortSums;

ALWAYS_INLINE ShortRow plus_multiple(const ShortRow *sum, int16_t factor, const ShortRow *row) {
    ShortRow result;
    for (int32_t column = 0; column < SHORT_COLUMNS; column++) {
        result.at[column] = (int16_t)(sum->at[column] + factor * row->at[column]);
    }
    return result;
}

/* Lists the signed sums of `count` rows, times `sign`, for `settings` masks from 0 up. */
ALWAYS_INLINE void tabulate_rows(const ShortRow *rows, int32_t count, int16_t sign,
                                 int32_t settings, ShortRow *table) {
    table[0] = (ShortRow){0};
    for (int32_t row = 0; row < count; row++) {
        table[0] = plus_multiple(&table[0], sign, &rows[row]);
    }
    for (int32_t row = 0, done = 1; done < settings; row++, done *= 2) {
        const ShortRow flipped = rows[row];
        for (int32_t setting = 0; setting < done; setting++) {
            table[done + setting] = plus_multiple(&table[setting], (int16_t)(-2 * sign), &flipped);
        }
    }
}

/* Small values are multiplied up, since only the high bytes will be kept. No row's or column's
 * magnitudes then add up to more than INT16_MAX. */
static inline void short_sums_open(ShortSums *sums, const Coarse *coarse) {
    const int32_t side = coarse->matrix.rows;
    const int32_t gain = (int32_t)(INT16_MAX / coarse->longest_line);
    sums->side = side;
    sums->gain = gain;
    sums->branch_count = 1 << (side - 1 - FIRST_BRANCH_ROW);
    memset(sums->rows, 0, sizeof sums->rows);
    for (int32_t row = 0; row < side; row++) {
        const int64_t *const entries = sign_row(&coarse->matrix, row);
        for (int32_t column = 0; column < side; column++) {
            sums->rows[row].at[column] = (int16_t)((int16_t)entries[column] * gain);
        }
    }
    tabulate_rows(sums->rows, LEAF_ROWS, -1, LEAVES, sums->leaves);
    tabulate_rows(sums->rows + LEAF_ROWS, LANE_ROWS, -1, LANES_8, sums->lanes);
    tabulate_rows(sums->rows + FIRST_BRANCH_ROW, side - FIRST_BRANCH_ROW, 1, sums->branch_count,
                  sums->branches);
}

static inline int32_t short_norm(const ShortSums *sums, uint64_t mask) {
    const ShortRow *const lane = &sums->lanes[(mask >> LEAF_ROWS) % LANES_8];
    const ShortRow node = plus_multiple(&sums->branches[mask >> FIRST_BRANCH_ROW], -1, lane);
    const ShortRow total = plus_multiple(&node, -1, &sums->leaves[mask % LEAVES]);
    int32_t norm = 0;
    for (int32_t column = 0; column < SHORT_COLUMNS; column++) {
        norm += (int16_t)abs(total.at[column]);
    }
    return norm;
}
