/* Flood fills of many boards at once: one in each 64-bit lane of several vectors. */
#pragma once

#include "kernels/lab/parts/board.h"
#include "kernels/vector/vector.h"

enum { IN_FLIGHT = 4, BATCH = IN_FLIGHT * LANES_64, OPERATIONS_PER_STEP = 12 * IN_FLIGHT };

static inline VecI64 count_bits(VecU64 words) {
    words -= words >> 1 & 0x5555555555555555U;
    words = (words & 0x3333333333333333U) + (words >> 2 & 0x3333333333333333U);
    return vec_byte_distance((Vec)((words + (words >> 4)) & 0x0F0F0F0F0F0F0F0FU), (Vec){0});
}

/* Removes the infected cells from each board. Returns the number of steps. */
static inline int32_t flood(Board board, VecU64 safe[IN_FLIGHT]) {
    const uint64_t exposed = BOARD_NEIGHBOURS(board, board.viruses);
    VecU64 front[IN_FLIGHT];
    for (int32_t index = 0; index < IN_FLIGHT; index++) {
        front[index] = safe[index] & exposed;
    }
    for (int32_t steps = 1;; steps++) {
        VecU64 any = {0};
        for (int32_t index = 0; index < IN_FLIGHT; index++) {
            safe[index] ^= front[index];
            /* Sideways first, so that one step also gets round a corner. */
            const VecU64 sideways = BOARD_SIDEWAYS(board, front[index]) & safe[index];
            front[index] =
                sideways | (BOARD_UP_AND_DOWN(board, front[index] | sideways) & safe[index]);
            any |= front[index];
        }
        if (!vec_any((Vec)any)) {
            return steps;
        }
    }
}
