/* What the rungs that list cores share. A core is a set of up to three walls, and a flood scores
 * it.
 *
 * Take a best choice of walls, and take away one by one those that lack a safe or an infected
 * neighbour. No safe cell is lost. Spare walls can later go on infected cells, which costs nothing
 * while there are any. So the answer is the most safe cells that any core leaves, capped at all but
 * three empty cells, and a rung need only list the cores in which each wall has both neighbours. */
#pragma once

#include "kernels/lab/parts/core_list.h"

/* Spare walls go on infected cells while there are any. */
static inline void offer_core(Search *search, uint64_t empty, uint64_t core, uint64_t safe) {
    uint64_t walls = core;
    for (int32_t count = __builtin_popcountll(core); count < NEW_WALLS; count++) {
        const uint64_t infected = empty & ~walls & ~safe;
        walls |= bit(lowest_bit(infected ? infected : safe & ~walls));
    }
    const uint64_t last_two = walls & (walls - 1);
    search_offer(
        search, min32(__builtin_popcountll(safe), __builtin_popcountll(empty) - NEW_WALLS),
        pack_walls(lowest_bit(walls), lowest_bit(last_two), lowest_bit(last_two & (last_two - 1))));
}

/* Calls `list_cores` on the cells that the viruses can reach, and offers the best core. */
ALWAYS_INLINE Outcome solve_by_cores(const Instance *instance, Search *search,
                                     void (*list_cores)(Cores *)) {
    Board board = board_of(instance);
    const uint64_t empty = board.empty, exposed = BOARD_NEIGHBOURS(board, board.viruses) & empty;
    if (__builtin_popcountll(exposed) <= NEW_WALLS) {
        offer_core(search, empty, exposed, empty ^ exposed); /* this reaches the cap */
        return SOLVED;
    }
    uint64_t untouched = empty;
    for (uint64_t front = exposed; front; front = BOARD_NEIGHBOURS(board, front) & untouched) {
        untouched ^= front;
    }
    board.empty ^= untouched;

    Cores cores;
    cores_open(&cores, board);
    list_cores(&cores);
    flood_waiting(&cores);
    offer_core(search, empty, cores.best_core, cores.best_safe | untouched);
    search_count_vector_operations(search, cores.operations);
    return SOLVED;
}
