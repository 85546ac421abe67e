/* Tables in which each lane stands for one setting of a few rows. */
#pragma once

#include "kernels/masks/sign_matrix.h"
#include "kernels/vector/lanes.h"

/* slots = factor * values, padded with zeros to `vectors`. */
ALWAYS_INLINE void fill_slots(LaneKind kind, Vec *restrict slots, int32_t vectors,
                              const int64_t *restrict values, int32_t count, int64_t factor) {
    slots[vectors - 1] = (Vec){0};
    for (int32_t index = 0; index < count; index++) {
        slot_set(kind, slots, index, factor * values[index]);
    }
}

/* A step is twice a row: what flipping that row takes from the sums. Lane l of the result is the
 * sum, in one column, of those of the first `rows` steps whose bit is set in l. */
ALWAYS_INLINE Vec flipped_steps(LaneKind kind, const Vec *steps, int32_t stride, int32_t rows,
                                int32_t column) {
    Vec sum = {0};
    for (int32_t row = 0; row < lane_bits(kind); row++, steps += stride) {
        if (row < rows) {
            const Vec step = slot_broadcast(kind, steps, column);
            sum = lane_add(kind, sum, step & lanes_with_bit(kind, row));
        }
    }
    return sum;
}

/* The signed sums of up to lane_bits() rows, laid out both ways that a tree search needs. */
typedef struct {
    int32_t first_row, rows;
    Vec *steps;     /* one row of slots per row */
    Vec *by_column; /* one vector per column, to rate all settings at once */
    Vec *by_lane;   /* one row of slots per setting, to descend into it */
} RowBlock;

ALWAYS_INLINE int64_t row_block_vectors(LaneKind kind, int32_t columns) {
    return columns + (int64_t)(lane_bits(kind) + lane_count(kind)) * slot_vectors(kind, columns);
}

/* `storage` has room for row_block_vectors(), and `scratch` for one row of the matrix. */
ALWAYS_INLINE RowBlock row_block(LaneKind kind, const SignMatrix *matrix, int32_t first_row,
                                 int32_t rows, Vec *storage, int64_t *scratch) {
    const int32_t columns = matrix->columns;
    const int32_t stride = slot_vectors(kind, columns);
    RowBlock block = {first_row, rows, .by_column = storage, .steps = storage + columns};
    block.by_lane = block.steps + lane_bits(kind) * stride;
    for (int32_t row = 0; row < rows; row++) {
        fill_slots(kind, block.steps + row * stride, stride, sign_row(matrix, first_row + row),
                   columns, 2);
    }
    signed_sums(matrix, first_row, first_row + rows, 0, scratch);
    fill_slots(kind, block.by_lane, stride, scratch, columns, 1);
    for (int32_t lane = 1; lane < 1 << rows; lane++) {
        slots_sub(kind, block.by_lane + lane * stride, block.by_lane + (lane & (lane - 1)) * stride,
                  block.steps + lowest_bit((uint64_t)lane) * stride, stride);
    }
    for (int32_t column = 0; column < columns; column++) {
        block.by_column[column] = lane_sub(kind, slot_broadcast(kind, block.by_lane, column),
                                           flipped_steps(kind, block.steps, stride, rows, column));
    }
    return block;
}
