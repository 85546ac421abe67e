/* The bound of sign_bound.h, for a whole vector of nodes in 8-bit lanes. It is worked out by
 * halves, and in units of 256.
 *
 * The norm. Let b and l be a node's branch and lane, so that p = b - l. A sum's high byte leaves it
 * 256 values; let B and L be the middles of those. With u the signs of B - L, in each column
 *     u p  >=  |B - L| - |b - B| - |l - L|  =  2 max(B, L) - (B + |b - B|) - (L + |l - L|).
 * The first term needs only the larger byte. The others add up to a toll for each branch and each
 * lane, which is rounded up. The result is above -HEADROOM, since the terms |b - B| and |l - L| are
 * below 128. So with HEADROOM added it is positive, and wrapping round can only lower it.
 *
 * The slack has |u . R_i| for each free row. A table gives the part from each group of four
 * columns, to the nearest unit. Their sum may wrap round. Its size is still within half a unit a
 * group of the true size, since that is below 128. Half of the slack is rounded up, and taken off.
 *
 * So no leaf of a node has a norm below 512 * (the node's bound - ALLOWANCE). */
#pragma once

#include "kernels/rectangle/parts/short_sums.h"
#include "kernels/vector/lanes.h"

enum {
    GROUP_COLUMNS = BYTE_TABLE_BITS,
    GROUPS = (SHORT_MAX_SIDE + GROUP_COLUMNS - 1) / GROUP_COLUMNS,
    HEADROOM = SHORT_MAX_SIDE / 2 + 3,
    ALLOWANCE = HEADROOM + (LEAF_ROWS * GROUPS + 3) / 4,
};

/* For each setting of some rows: each column's high byte, plus 128, and the toll. */
typedef struct {
    _Alignas(VECTOR_BYTES) uint8_t bytes[SHORT_MAX_SIDE][MOST_BRANCHES];
    uint8_t tolls[MOST_BRANCHES];
} HighBytes;

typedef struct {
    HighBytes lanes, branches;
    VecU8 products[GROUPS][LEAF_ROWS]; /* tables, indexed by the signs of a group's columns */
} ByteBounds;

/* A block has the settings of this many rows, and fills one vector of 16-bit lanes. */
enum { BLOCK_ROWS = LANE_ROWS - 1 };

/* For the settings from `first` on, twice the sum of those values whose bit is set. There are
 * `count` values, and they lie `stride` apart. */
ALWAYS_INLINE VecU16 chosen_sums(const int16_t *values, ptrdiff_t stride, int32_t count,
                                 int32_t first) {
    VecU16 sums = {0};
    for (int32_t index = 0; index < count; index++) {
        const uint16_t value = (uint16_t)values[index * stride];
        if (index < BLOCK_ROWS) {
            sums += (VecU16)lanes_with_bit(LANE_16, index) & value;
        } else if (has_bit((uint64_t)first, index)) {
            sums += value;
        }
    }
    return sums + sums;
}

/* Turns a table of short_sums.h on its side, a block of settings at a time. Within a block only the
 * first BLOCK_ROWS rows change, and a set bit adds `sign` times twice its row. */
ALWAYS_INLINE void find_high_bytes(const ShortRow *table, int32_t settings, const ShortRow *rows,
                                   int16_t sign, HighBytes *restrict high) {
    VecU16 steps[SHORT_MAX_SIDE];
    for (int32_t column = 0; column < SHORT_MAX_SIDE; column++) {
        steps[column] =
            0x8000 + chosen_sums(rows->at + column, SHORT_COLUMNS, BLOCK_ROWS, 0) * (uint16_t)sign;
    }
    for (int32_t first = 0; first < settings; first += LANES_16) {
        /* Each column's half counts 127.5 / 2 too much, and its rounding at most 0.5 too little.
         * The 255 rounds the toll up. */
        VecU16 halves = (VecU16){0} + 255 - 63 * SHORT_MAX_SIDE;
        for (int32_t column = 0; column < SHORT_MAX_SIDE; column++) {
            const VecU16 sums = steps[column] + (uint16_t)table[first].at[column];
            const VecU16 mirrored = sums ^ 0xFF; /* as far from the middle, on its other side */
            halves += (VecU16)bytes_max((VecU8)sums, (VecU8)mirrored) >> 1;
            store_high_bytes(&high->bytes[column][first], sums);
        }
        store_high_bytes(&high->tolls[first], halves);
    }
}

static inline void byte_bounds_open(ByteBounds *bounds, const ShortSums *sums) {
    find_high_bytes(sums->lanes, LANES_8, &sums->rows[LEAF_ROWS], 1, &bounds->lanes);
    find_high_bytes(sums->branches, sums->branch_count, &sums->rows[FIRST_BRANCH_ROW], -1,
                    &bounds->branches);
    for (int32_t group = 0; group < GROUPS; group++) {
        for (int32_t row = 0; row < LEAF_ROWS; row++) {
            const int16_t *const entries = sums->rows[row].at + group * GROUP_COLUMNS;
            const int32_t all_negated = -entries[0] - entries[1] - entries[2] - entries[3];
            uint8_t table[LANES_8];
            for (int32_t first = 0; first < BYTE_TABLE_SIZE; first += LANES_16) {
                store_high_bytes(table + first, chosen_sums(entries, 1, GROUP_COLUMNS, first) +
                                                    (uint16_t)(all_negated + 128));
            }
            bounds->products[group][row] = bytes_table(table);
        }
    }
}

/* Left alone, gcc puts the additions off to the end, and runs out of registers. */
ALWAYS_INLINE void add_at_once(VecU8 *sum, VecU8 term) {
    *sum = (VecU8)vec_in_register((Vec)(*sum + term));
}

/* The bounds of the branch's nodes, one in each lane. */
ALWAYS_INLINE VecU8 bound_branch(const ByteBounds *bounds, int32_t branch) {
    VecU8 bound = HEADROOM - (VecU8)vec_load(bounds->lanes.tolls) - bounds->branches.tolls[branch];
    VecU8 products[LEAF_ROWS] = {0};
#pragma GCC unroll 8
    for (int32_t first = 0; first < SHORT_MAX_SIDE; first += GROUP_COLUMNS) {
        const int32_t count = min32(GROUP_COLUMNS, SHORT_MAX_SIDE - first);
        VecU8 own[GROUP_COLUMNS], larger[GROUP_COLUMNS];
        for (int32_t index = 0; index < count; index++) {
            own[index] = (VecU8){0} + bounds->branches.bytes[first + index][branch];
            larger[index] =
                bytes_max(own[index], (VecU8)vec_load(bounds->lanes.bytes[first + index]));
            add_at_once(&bound, larger[index]);
        }
        const VecU8 signs = bytes_equal_bits(larger, own, count);
        for (int32_t row = 0; row < LEAF_ROWS; row++) {
            add_at_once(&products[row],
                        bytes_lookup(bounds->products[first / GROUP_COLUMNS][row], signs));
        }
    }
    for (int32_t row = 0; row < LEAF_ROWS; row += 2) {
        const VecU8 next = row + 1 < LEAF_ROWS ? bytes_abs(products[row + 1]) : (VecU8){0};
        bound = bytes_sub_saturating(bound, bytes_average(bytes_abs(products[row]), next));
    }
    return bound;
}

/* A node with a higher bound has no leaf with this norm, or a smaller one. */
static inline int32_t highest_bound(int64_t norm) {
    return (int32_t)min64(norm / 512 + ALLOWANCE, UINT8_MAX);
}
