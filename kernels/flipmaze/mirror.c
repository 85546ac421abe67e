/* Mirror: a mask's mirror image flips just the other rows. But for the cost k, the two have the
 * same norm, so one rating in bytes serves both, and only half of the masks are rated.
 *
 * Invariant: a pair is dropped only if parts/tolls.h proves from its rating that both masks lose.
 * The bound loosens as k grows, and needs small values. Other mazes are left to `screen`.
 * O(2^n * m / lanes), with half the operations of `screen`. */
#include "kernels/flipmaze/parts/screen.h"
#include "kernels/flipmaze/parts/survivors.h"

/* A block is one pack of low settings against two high settings: 6 loads for 16 operations. */
enum { HIGHS_AT_ONCE = 2 };

typedef VecI64 Distances[HIGHS_AT_ONCE][PACKED];

ALWAYS_INLINE void add_group(const Pack *lows, const Pack *highs, uint32_t setting, int32_t group,
                             bool is_first, Distances distances) {
    for (int32_t index = 0; index < PACKED; index++) {
        const Vec low = vec_in_register(lows->bytes[group][index]);
        for (uint32_t next = 0; next < HIGHS_AT_ONCE; next++) {
            const Vec high =
                (Vec){0} + highs->bytes[group][setting % PACKED + next][setting / PACKED];
            const VecI64 before = is_first ? (VecI64){0} : distances[next][index];
            distances[next][index] = before + vec_byte_distance(low, high);
        }
    }
}

/* One loop runs over all blocks. With two nested loops, gcc keeps the outer one's values in
 * registers, and too few of AVX2's 16 are then left for add_group(). */
static void rate_pairs(const Tolls *restrict tolls, Ratings *restrict ratings) {
    const uint32_t blocks = (uint32_t)tolls->high_settings / HIGHS_AT_ONCE * LOW_PACKS;
    Vec tops = {0};
    for (uint32_t block = 0; block < blocks; block++) {
        const uint32_t first = block / LOW_PACKS * HIGHS_AT_ONCE;
        const uint32_t pack = block % LOW_PACKS;
        const uint32_t setting = first % LANES_16;
        const Pack *const highs = &tolls->high[first / LANES_16];
        const Pack *const lows = &tolls->low[pack];
        Distances distances;
        add_group(lows, highs, setting, 0, true, distances);
        for (int32_t group = 1; group < tolls->groups; group++) {
            add_group(lows, highs, setting, group, false, distances);
        }
        for (uint32_t next = 0; next < HIGHS_AT_ONCE; next++) {
            const VecU16 of_mask = lows->tolls[MASK] + highs->tolls[MASK][setting + next];
            const VecU16 of_image = lows->tolls[IMAGE] + highs->tolls[IMAGE][setting + next];
            const Vec rating = lane_add(LANE_16, (Vec)pack_lanes(distances[next]),
                                        lane_max(LANE_16, (Vec)of_mask, (Vec)of_image));
            ratings->vectors[(first + next) * LOW_PACKS + pack] = rating;
            tops = lane_max(LANE_16, tops, rating);
        }
    }
    ratings->tops = tops;
}

/* False if the maze is left to `screen`. */
static bool solve_in_pairs(Maze *maze, int32_t scale) {
    ShortMaze small;
    short_maze_fill(&small, maze);
    Tolls tolls;
    tolls_fill(&tolls, &small, scale);
    Ratings ratings;
    rate_pairs(&tolls, &ratings);
    const int32_t vectors = tolls.high_settings * LOW_PACKS * PACKED * tolls.groups;
    search_count_vector_operations(maze->search, 2 * (int64_t)vectors);
    return recheck_survivors(maze, &small, scale, &ratings);
}

static Outcome solve(const Instance *instance, Search *search) {
    Maze maze;
    if (!maze_open(&maze, instance, search)) {
        return OUT_OF_MEMORY;
    }
    const int32_t scale = tolls_scale(&maze);
    const bool finished = tolls_pay(&maze, scale) && solve_in_pairs(&maze, scale);
    const Outcome outcome = finished ? SOLVED : screen_maze(&maze);
    maze_close(&maze);
    return outcome;
}

static bool accepts(int64_t rows, int64_t columns) {
    return min64(rows, columns) <= SHORT_MOST_ROWS;
}

const Variant VARIANT = {
    .idea = "estimate a mask and its mirror image at once (up to 16 rows)",
    .kind = VECTORS,
    .solve = solve,
    .operations = masks_times_line,
    .accepts = accepts,
    .builds_on = "screen",
};
