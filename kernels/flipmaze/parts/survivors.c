#include "kernels/flipmaze/parts/survivors.h"

/* On Zen 5, `screen` takes about as long as rechecking one pair in this many. */
enum { PAIRS_PER_RECHECK = 5 };

enum { WORD_VECTORS = 64 / LANES_16 };

static uint32_t best_rated(const Ratings *ratings) {
    const VecI16 tops = (VecI16)ratings->tops;
    int16_t top = 0;
    for (int32_t lane = 0; lane < LANES_16; lane++) {
        top = (int16_t)(tops[lane] > top ? tops[lane] : top);
    }
    const Vec wanted = lane_splat(LANE_16, top);
    uint32_t vector = 0;
    while (!any_lane_at_least(LANE_16, ratings->vectors[vector], wanted)) {
        vector++;
    }
    return vector * LANES_16 +
           (uint32_t)lowest_bit(lanes_at_least(LANE_16, ratings->vectors[vector], wanted));
}

/* The pairs to recheck, as words of 64 bits. Empty words are left out. */
typedef struct {
    int32_t words, pairs;
    uint64_t bits[MOST_PAIRS / 64 + 1];
    uint16_t first_masks[MOST_PAIRS / 64 + 1];
} Survivors;

static void find_survivors(const Ratings *ratings, int32_t pairs, int64_t least,
                           Survivors *restrict survivors) {
    const Vec needed = lane_splat(LANE_16, clamp64(least, 0, INT16_MAX));
    survivors->words = survivors->pairs = 0;
    for (int32_t word = 0; word < pairs / 64; word++) {
        uint64_t bits = 0;
        for (int32_t index = 0; index < WORD_VECTORS; index++) {
            bits |= lanes_at_least(LANE_16, ratings->vectors[word * WORD_VECTORS + index], needed)
                    << index * LANES_16;
        }
        survivors->bits[survivors->words] = bits;
        survivors->first_masks[survivors->words] = (uint16_t)(64 * word);
        survivors->words += bits != 0;
        survivors->pairs += __builtin_popcountll(bits);
    }
}

/* Each round takes one pair from every word. Emptying one word after another would need a loop
 * whose length the CPU cannot predict. */
static void recheck(Maze *maze, const ShortMaze *small, Survivors *restrict survivors) {
    int64_t needed = maze->filter.needed(&maze->filter);
    for (int32_t words = survivors->words; words > 0;) {
        int32_t kept = 0;
        for (int32_t word = 0; word < words; word++) {
            const uint64_t bits = survivors->bits[word];
            const uint32_t mask = survivors->first_masks[word] + (uint32_t)lowest_bit(bits);
            survivors->first_masks[kept] = survivors->first_masks[word];
            survivors->bits[kept] = bits & (bits - 1);
            kept += survivors->bits[kept] != 0;

            int32_t norms[TWINS];
            short_norms(small, mask, norms);
            if (max32(norms[MASK], norms[IMAGE]) >= needed) {
                short_maze_offer(small, maze, mask, norms);
                needed = maze->filter.needed(&maze->filter);
            }
        }
        words = kept;
    }
}

bool recheck_survivors(Maze *maze, const ShortMaze *small, int32_t scale, Ratings *ratings) {
    const uint32_t favourite = best_rated(ratings);
    int32_t norms[TWINS];
    short_norms(small, favourite, norms);
    short_maze_offer(small, maze, favourite, norms);
    ratings->at[favourite] = 0; /* it needs no second look */

    const int32_t pairs = 1 << (small->rows - 1);
    const int64_t needed = scale * maze->filter.needed(&maze->filter);
    Survivors survivors;
    find_survivors(ratings, pairs, (needed + COARSE_UNIT - 1) / COARSE_UNIT, &survivors);
    if (survivors.pairs > pairs / PAIRS_PER_RECHECK) {
        return false;
    }
    recheck(maze, small, &survivors);
    return true;
}
