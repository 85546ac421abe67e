/* The masks that flip a given number of rows, which all have the same total of signs. */
#pragma once

#include "kernels/flipmaze/parts/maze.h"

/* A tree cannot count flips, so it also finds strays, which are masks with other totals. This
 * filter hands on only the rest. No winner is lost, as each total has a search of its own. */
typedef struct {
    Filter filter; /* gives up when strays_left runs out */
    Filter *next;
    int32_t flipped_rows;
    int64_t strays_left;
} OneTotal;

static inline int64_t one_total_needed(const Filter *filter) {
    const Filter *const next = ((const OneTotal *)filter)->next;
    return next->needed(next);
}

static inline bool one_total_inspect(Filter *filter, uint64_t mask, int64_t norm) {
    OneTotal *const total = (OneTotal *)filter;
    if (__builtin_popcountll(mask) != total->flipped_rows) {
        return --total->strays_left >= 0;
    }
    return total->next->inspect(total->next, mask, norm);
}

/* The strays may take about as long as this many vector operations. */
static inline OneTotal one_total(Filter *next, int32_t flipped_rows, double operations) {
    enum { OPERATIONS_FOR_A_STRAY = 32 };
    return (OneTotal){
        .filter = {.maximise = true, .needed = one_total_needed, .inspect = one_total_inspect},
        .next = next,
        .flipped_rows = flipped_rows,
        .strays_left = (int64_t)(operations / OPERATIONS_FOR_A_STRAY)};
}

/* The next larger number with as many set bits, by Gosper's hack: carry the lowest run of bits one
 * place up, and put what is left of that run at the bottom. `mask` must not be 0. */
static inline uint64_t next_with_as_many_bits(uint64_t mask) {
    const uint64_t carried = mask + (mask & -mask);
    return carried | (mask ^ carried) >> (lowest_bit(mask) + 2);
}

static inline void offer_every_mask(Maze *maze, int32_t flipped_rows) {
    if (flipped_rows == 0) {
        maze_offer(maze, 0);
        return;
    }
    for (uint64_t mask = bit(flipped_rows) - 1; mask < bit(maze->view.rows);
         mask = next_with_as_many_bits(mask)) {
        maze_offer(maze, mask);
    }
}
