#include "kernels/rectangle/parts/blocks.h"

static uint64_t columns_used(const Instance *instance, int32_t row) {
    uint64_t columns = 0;
    for (int32_t column = 0; column < instance->rows; column++) {
        columns |= (uint64_t)(instance->values[row * instance->rows + column] != 0) << column;
    }
    return columns;
}

int32_t find_blocks(const Instance *instance, uint64_t blocks[RECTANGLE_MAX_SIDE]) {
    uint64_t columns_of[RECTANGLE_MAX_SIDE];
    int32_t count = 0;
    for (int32_t row = 0; row < instance->rows; row++) {
        uint64_t rows = bit(row), columns = columns_used(instance, row);
        /* The row joins all the blocks that it shares a column with. */
        for (int32_t block = count - 1; block >= 0; block--) {
            if (columns_of[block] & columns) {
                rows |= blocks[block];
                columns |= columns_of[block];
                count--;
                blocks[block] = blocks[count];
                columns_of[block] = columns_of[count];
            }
        }
        if (columns) {
            blocks[count] = rows;
            columns_of[count++] = columns;
        }
    }
    for (int32_t block = 0; block < count; block++) {
        const uint64_t rows = blocks[block];
        if (__builtin_popcountll(rows) > __builtin_popcountll(blocks[count - 1])) {
            blocks[block] = blocks[count - 1];
            blocks[count - 1] = rows;
        }
    }
    return count;
}

/* Dictionary order, after each row is given the sign that makes its first value positive. */
static bool precedes(const Instance *instance, int32_t first_row, int32_t second_row) {
    const int32_t *const first = instance->values + first_row * instance->rows;
    const int32_t *const second = instance->values + second_row * instance->rows;
    int32_t column = 0;
    while (column + 1 < instance->rows && first[column] == 0 && second[column] == 0) {
        column++;
    }
    const int32_t first_sign = first[column] < 0 ? -1 : 1;
    const int32_t second_sign = second[column] < 0 ? -1 : 1;
    for (; column < instance->rows; column++) {
        if (first_sign * first[column] != second_sign * second[column]) {
            return first_sign * first[column] < second_sign * second[column];
        }
    }
    return false;
}

bool block_open(Block *block, const Instance *instance, uint64_t rows) {
    uint64_t columns = 0;
    int32_t count = 0;
    for (; rows; rows &= rows - 1) {
        const int32_t row = lowest_bit(rows);
        int32_t place = count++;
        for (; place > 0 && precedes(instance, row, block->source_row[place - 1]); place--) {
            block->source_row[place] = block->source_row[place - 1];
        }
        block->source_row[place] = (uint8_t)row;
        columns |= columns_used(instance, row);
    }
    if (!sign_matrix_allocate(&block->matrix, count, __builtin_popcountll(columns))) {
        return false;
    }
    int64_t *entry = block->matrix.entries;
    for (int32_t row = 0; row < count; row++) {
        for (uint64_t rest = columns; rest; rest &= rest - 1) {
            *entry++ = instance->values[block->source_row[row] * instance->rows + lowest_bit(rest)];
        }
    }
    return true;
}
