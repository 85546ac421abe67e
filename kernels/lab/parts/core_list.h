/* A list of cores, which are sets of up to three walls. It floods them a batch at a time, and keeps
 * the one that leaves the most safe cells. */
#pragma once

#include "kernels/lab/parts/flood.h"
#include "kernels/vector/lanes.h"

enum { LONG_LIST = 8 * BATCH }; /* a list of this length is flooded, and starts again */

/* How many cores there will be is hard to guess for the CPU, so add_cores() writes this many at a
 * time. The extra ones lie beyond the list's end. */
enum { WRITTEN_TOGETHER = 4 };

typedef struct {
    Board board;
    uint64_t best_core;
    int64_t operations;
    uint64_t best_safe;
    int32_t waiting_count;
    _Alignas(VECTOR_BYTES) uint64_t waiting[LONG_LIST + BOARD_CELLS + BATCH];
} Cores;

/* It leaves the list's entries unset, since clearing them would show in the time. */
static inline void cores_open(Cores *cores, Board board) {
    cores->board = board;
    cores->best_core = 0;
    cores->operations = 0;
    cores->best_safe = 0;
    cores->waiting_count = 0;
}

ALWAYS_INLINE void flood_batch(Cores *cores, const uint64_t *batch) {
    static const int64_t lane_numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    VecU64 safe[IN_FLIGHT];
    for (int32_t index = 0; index < IN_FLIGHT; index++) {
        safe[index] = (VecU64)vec_load(batch + index * LANES_64) ^ cores->board.empty;
    }
    cores->operations += flood(cores->board, safe) * OPERATIONS_PER_STEP;
    VecI64 keys = {0}; /* a number of safe cells, with its place in the batch in the low bits */
    for (int32_t index = 0; index < IN_FLIGHT; index++) {
        const VecI64 places = vec_load(lane_numbers) + index * LANES_64;
        keys = lane_max(LANE_16, keys, count_bits(safe[index]) * BATCH + places);
    }
    if (lanes_above(keys, (__builtin_popcountll(cores->best_safe) + 1) * BATCH - 1)) {
        const uint32_t place = (uint32_t)vec_largest(keys) % BATCH;
        cores->best_core = batch[place];
        cores->best_safe = safe[place / LANES_64][place % LANES_64];
    }
}

/* Cores without walls fill up the last batch. The many places that add cores share one copy. */
static __attribute__((noinline)) void flood_waiting(Cores *cores) {
    for (int32_t index = 0; index < IN_FLIGHT; index++) {
        vec_store(cores->waiting + cores->waiting_count + index * LANES_64, (Vec){0});
    }
    for (int32_t first = 0; first < cores->waiting_count; first += BATCH) {
        flood_batch(cores, cores->waiting + first);
    }
    cores->waiting_count = 0;
}

/* Lengthens the list by a core for each of the cells, and returns where to write them. */
ALWAYS_INLINE uint64_t *make_room(Cores *cores, uint64_t cells) {
    if (__builtin_expect(cores->waiting_count >= LONG_LIST, false)) {
        flood_waiting(cores);
    }
    uint64_t *const room = cores->waiting + cores->waiting_count;
    cores->waiting_count += __builtin_popcountll(cells);
    return room;
}

/* Adds a core for each cell of `last_walls`. */
static inline void add_cores(Cores *cores, uint64_t walls, uint64_t last_walls) {
    if (!last_walls) {
        return;
    }
    for (uint64_t *room = make_room(cores, last_walls); last_walls; room += WRITTEN_TOGETHER) {
        for (int32_t index = 0; index < WRITTEN_TOGETHER; index++, last_walls &= last_walls - 1) {
            room[index] = walls | (last_walls & -last_walls);
        }
    }
}

/* Adds every set of one, two or three of the cells. */
static inline void add_subsets(Cores *cores, uint64_t cells) {
    add_cores(cores, 0, cells);
    for (uint64_t firsts = cells; firsts; firsts &= firsts - 1) {
        const uint64_t first = firsts & -firsts;
        add_cores(cores, first, firsts ^ first);
        for (uint64_t seconds = firsts ^ first; seconds; seconds &= seconds - 1) {
            add_cores(cores, first | (seconds & -seconds), seconds & (seconds - 1));
        }
    }
}

/* Adds a core for each cell of `places`: the pattern, with its bit 0 turned onto that cell. */
static inline void add_placements(Cores *cores, uint64_t pattern, uint64_t places) {
    if (!places) {
        return;
    }
    for (uint64_t *room = make_room(cores, places); places; places &= places - 1) {
        *room++ = rotate_left(pattern, (uint32_t)lowest_bit(places));
    }
}
