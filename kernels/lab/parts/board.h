/* A grid of at most 64 cells as words, one bit per cell in reading order. */
#pragma once

#include "kernels/lab/lab.h"
#include "kernels/vector/vector.h"

enum { BOARD_CELLS = 64 };

typedef struct {
    uint64_t cells, empty, viruses;
    uint64_t has_left, has_right; /* keep a sideways shift from carrying into the next row */
    int32_t row_shift;
} Board;

static inline bool fits_board(int64_t rows, int64_t columns) {
    return rows * columns <= BOARD_CELLS;
}

static inline Board board_of(const Instance *instance) {
    /* A single row may be 64 wide, which is no valid shift; it has no row to shift to anyway. */
    Board board = {.cells = UINT64_MAX >> (BOARD_CELLS - instance_cells(instance)),
                   .row_shift = instance->rows > 1 ? instance->columns : 0};
    int32_t cell = 0;
#pragma GCC unroll 4
    for (; cell + LANES_32 <= instance_cells(instance); cell += LANES_32) {
        const VecI32 values = (VecI32)vec_load(instance->values + cell);
        board.empty |= lanes_equal_to(values, EMPTY) << cell;
        board.viruses |= lanes_equal_to(values, VIRUS) << cell;
    }
    for (; cell < instance_cells(instance); cell++) {
        board.empty |= (uint64_t)(instance->values[cell] == EMPTY) << cell;
        board.viruses |= (uint64_t)(instance->values[cell] == VIRUS) << cell;
    }
    board.has_right = bit(instance->columns - 1) - 1;
    for (int32_t done = instance->columns; done < BOARD_CELLS; done *= 2) {
        board.has_right |= board.has_right << done;
    }
    board.has_right &= board.cells;
    board.has_left = board.has_right << 1;
    return board;
}

/* The cells next to `cells`. These are macros, as they serve both words and vectors of words. */
#define BOARD_SIDEWAYS(board, cells)                                                               \
    (((cells) << 1 & (board).has_left) | ((cells) >> 1 & (board).has_right))
#define BOARD_UP_AND_DOWN(board, cells)                                                            \
    ((cells) << (board).row_shift | (cells) >> (board).row_shift)
#define BOARD_NEIGHBOURS(board, cells)                                                             \
    (BOARD_SIDEWAYS(board, cells) | BOARD_UP_AND_DOWN(board, cells))
