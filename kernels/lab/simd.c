/* Many boards at once: each 64-bit lane floods the board of one triple, and several vectors are in
 * flight, so that one flood's chain of dependent shifts no longer sets the pace.
 *
 * Invariant: the pairs that start after empty cell i are a prefix of the list of pairs, so a first
 * wall meets its partners in whole vectors. O(cells^3 * steps / lanes), for up to 64 cells. */
#include "kernels/lab/parts/flood.h"

enum { MOST_PAIRS = BOARD_CELLS * (BOARD_CELLS - 1) / 2 };

static void offer_lanes(Search *search, VecI64 counts, int32_t first, const uint64_t *pairs,
                        int32_t valid) {
    for (int32_t lane = 0; lane < min32(valid, LANES_64); lane++) {
        const int32_t third = lowest_bit(pairs[lane] & (pairs[lane] - 1));
        search_offer(search, counts[lane], pack_walls(first, lowest_bit(pairs[lane]), third));
    }
}

static Outcome solve(const Instance *instance, Search *search) {
    const Board board = board_of(instance);
    int32_t empty[BOARD_CELLS];
    const int32_t count = list_cells(instance, EMPTY, empty);
    uint64_t pairs[MOST_PAIRS + BATCH] = {0};
    int32_t pair_count = 0;
    int64_t steps = 0;
    for (int32_t first = count - 1; first >= 0; first--) {
        for (int32_t start = 0; start < pair_count; start += BATCH) {
            VecU64 safe[IN_FLIGHT];
            for (int32_t index = 0; index < IN_FLIGHT; index++) {
                const VecU64 walls = (VecU64)vec_load(pairs + start + index * LANES_64);
                safe[index] = walls ^ (board.empty ^ bit(empty[first]));
            }
            steps += flood(board, safe);
            for (int32_t index = 0; index < IN_FLIGHT; index++) {
                const int32_t pair = start + index * LANES_64;
                const VecI64 counts = count_bits(safe[index]);
                if (vec_any(counts > search_best(search))) {
                    offer_lanes(search, counts, empty[first], pairs + pair, pair_count - pair);
                }
            }
        }
        for (int32_t later = first + 1; later < count; later++) {
            pairs[pair_count++] = bit(empty[first]) | bit(empty[later]);
        }
    }
    search_count_vector_operations(search, steps * OPERATIONS_PER_STEP);
    return SOLVED;
}

const Variant VARIANT = {
    .idea = "spread the viruses on several boards at once, one in each lane (up to 64 cells)",
    .kind = VECTORS,
    .solve = solve,
    .operations = lab_triples_times_cells,
    .accepts = fits_board,
    .builds_on = "bitboard",
};
