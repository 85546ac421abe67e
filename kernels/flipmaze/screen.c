/* Screen, then recheck: rate every mask in 8-bit lanes, where one instruction takes the distances
 * of eight columns and adds them up, and score exactly only the masks that could still win.
 *
 * Invariant: a mask is dropped only if parts/byte_tables.h proves from its rating that it loses.
 * A task rates all its masks before it rechecks any, best first, so few get through. Where ties or
 * outliers let many through, exact lanes take over.
 * O(2^n * m / lanes), with twice the lanes of `simd` on contest values, and more on wide ones. */
#include "kernels/flipmaze/parts/screen.h"

#include "kernels/vector/lanes.h"

enum { BLOCKS = LOW_VECTORS / BLOCK_LOWS, MOST_PAIRS = (1 << MOST_HIGH_ROWS) / BLOCK_HIGHS };

typedef VecI64 Ratings[BLOCK_HIGHS][BLOCK_LOWS];

ALWAYS_INLINE void add_distances(const ByteTables *tables, int32_t high, int32_t block,
                                 bool saturates, Ratings ratings) {
    const int32_t groups = tables->groups;
    const Vec *const high_block = tables->highs + high / BLOCK_SETTINGS * BLOCK_LOWS * groups;
    const uint64_t *highs = (const uint64_t *)high_block + high % BLOCK_SETTINGS;
    const Vec *lows = tables->lows + block * BLOCK_LOWS * groups;
    for (int32_t group = 0; group < groups; group++, lows += BLOCK_LOWS, highs += BLOCK_SETTINGS) {
        const Vec first = (Vec)((VecU64){0} + highs[0]);
        const Vec second = (Vec)((VecU64){0} + highs[1]);
        for (int32_t index = 0; index < BLOCK_LOWS; index++) {
            const Vec low = vec_in_register(lows[index]);
            ratings[0][index] =
                vec_add_distance(ratings[0][index], vec_byte_distance(low, first), saturates);
            ratings[1][index] =
                vec_add_distance(ratings[1][index], vec_byte_distance(low, second), saturates);
        }
    }
}

/* The ratings of a block's masks, less their high rows' costs. */
ALWAYS_INLINE void rate_block(const ByteTables *tables, int32_t high, int32_t block,
                              Ratings ratings) {
    for (int32_t index = 0; index < BLOCK_HIGHS * BLOCK_LOWS; index++) {
        ratings[index / BLOCK_LOWS][index % BLOCK_LOWS] =
            tables->low_costs[block * BLOCK_LOWS + index % BLOCK_LOWS];
    }
    if (tables->saturates) {
        add_distances(tables, high, block, true, ratings);
    } else {
        add_distances(tables, high, block, false, ratings);
    }
}

ALWAYS_INLINE Vec best_of(const Vec *ratings, int32_t count) {
    Vec best = ratings[0];
    for (int32_t index = 1; index < count; index++) {
        best = lane_max(LANE_32, best, ratings[index]);
    }
    return best;
}

/* Lane by lane, the best ratings with each pair of high settings. */
typedef struct {
    Vec of_block[MOST_PAIRS][BLOCKS];
    Vec of_pair[MOST_PAIRS];
} Bests;

static void rate_pair(const ByteTables *tables, int32_t pair, Bests *bests) {
    const int32_t high = pair * BLOCK_HIGHS;
    for (int32_t block = 0; block < BLOCKS; block++) {
        Ratings ratings;
        rate_block(tables, high, block, ratings);
        bests->of_block[pair][block] =
            lane_max(LANE_32, best_of(ratings[0], BLOCK_LOWS) + tables->high_costs[high],
                     best_of(ratings[1], BLOCK_LOWS) + tables->high_costs[high + 1]);
    }
    bests->of_pair[pair] = best_of(bests->of_block[pair], BLOCKS);
}

/* Rechecks the block's masks that could win and have a rating in the range, whose low end it
 * raises. False when the rechecks run out. */
static bool recheck_block(Maze *maze, const ByteTables *tables, int32_t pair, int32_t block,
                          Range *range, int32_t *rechecks_left) {
    Ratings ratings;
    rate_block(tables, pair * BLOCK_HIGHS, block, ratings);
    uint64_t chosen = 0;
    for (int32_t index = 0; index < BLOCK_HIGHS * BLOCK_LOWS; index++) {
        const VecI64 rated = ratings[index / BLOCK_LOWS][index % BLOCK_LOWS] +
                             tables->high_costs[pair * BLOCK_HIGHS + index / BLOCK_LOWS];
        chosen |= (lanes_at_most(rated, range->high) & ~lanes_at_most(rated, range->low - 1))
                  << index * LANES_64;
    }
    for (; chosen; chosen &= chosen - 1) {
        const int32_t high = pair * BLOCK_HIGHS + lowest_bit(chosen) / BLOCK_SETTINGS;
        const int32_t low = block * BLOCK_SETTINGS + lowest_bit(chosen) % BLOCK_SETTINGS;
        const uint64_t mask = tables->fixed_mask | (uint64_t)(high << LOW_ROWS | low);
        if (byte_tables_may_win(tables, maze, mask)) {
            maze_offer(maze, mask);
            range->low = max32(range->low, byte_tables_least_rating(tables, maze));
        }
        if (--*rechecks_left < 0) {
            return false;
        }
    }
    return true;
}

/* The same for all blocks. */
static bool recheck(Maze *maze, const ByteTables *tables, const Bests *bests, Range range,
                    int32_t *rechecks_left) {
    range.low = max32(range.low, byte_tables_least_rating(tables, maze));
    for (int32_t pair = 0; pair < (1 << tables->high_rows) / BLOCK_HIGHS; pair++) {
        if (!lanes_above(bests->of_pair[pair], range.low - 1)) {
            continue;
        }
        for (int32_t block = 0; block < BLOCKS; block++) {
            if (lanes_above(bests->of_block[pair][block], range.low - 1) &&
                !recheck_block(maze, tables, pair, block, &range, rechecks_left)) {
                return false;
            }
        }
    }
    return true;
}

bool screen_task(Maze *maze, ByteTables *tables, int64_t task, int32_t *rechecks_left) {
    byte_tables_fix(tables, task);
    const int32_t pairs = (1 << tables->high_rows) / BLOCK_HIGHS;
    Bests bests;
    Vec tops = {0};
    for (int32_t pair = 0; pair < pairs; pair++) {
        rate_pair(tables, pair, &bests);
        tops = lane_max(LANE_32, tops, bests.of_pair[pair]);
    }
    search_count_vector_operations(maze->search,
                                   2 * (int64_t)pairs * BLOCK_HIGHS * LOW_VECTORS * tables->groups);
    const int32_t top = vec_largest(tops);
    return top < byte_tables_least_rating(tables, maze) ||
           (recheck(maze, tables, &bests, (Range){top, top}, rechecks_left) &&
            recheck(maze, tables, &bests, (Range){1, top - 1}, rechecks_left));
}

static Outcome solve(const Instance *instance, Search *search) {
    return screen_worker(instance, search);
}

const Variant VARIANT = {
    .idea = "estimate every mask in 8-bit lanes, and score exactly only those that could win",
    .kind = VECTORS,
    .solve = solve,
    .operations = masks_times_line,
    .builds_on = "simd",
};
