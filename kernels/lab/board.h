/* A grid of at most 64 cells as words, one bit per cell in reading order. */
#pragma once

#include "kernels/lab/lab.h"

enum { BOARD_CELLS = 64 };

typedef struct {
    uint64_t empty, viruses;
    uint64_t has_left, has_right; /* keep a sideways shift from carrying into the next row */
    int32_t row_shift;
} Board;

static inline Board board_of(const Instance *instance) {
    /* A single row may be 64 wide, which is no valid shift; it has no row to shift to anyway. */
    Board board = {.row_shift = instance->rows > 1 ? instance->columns : 0};
    for (int32_t cell = 0; cell < instance_cells(instance); cell++) {
        const int32_t column = cell % instance->columns;
        board.empty |= (uint64_t)(instance->values[cell] == EMPTY) << cell;
        board.viruses |= (uint64_t)(instance->values[cell] == VIRUS) << cell;
        board.has_left |= (uint64_t)(column > 0) << cell;
        board.has_right |= (uint64_t)(column + 1 < instance->columns) << cell;
    }
    return board;
}

/* The cells next to `cells`. A macro, as it serves both words and vectors of words. */
#define BOARD_NEIGHBOURS(board, cells)                                                             \
    (((cells) << 1 & (board).has_left) | ((cells) >> 1 & (board).has_right) |                      \
     (cells) << (board).row_shift | (cells) >> (board).row_shift)
