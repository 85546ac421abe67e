/* Branch and bound in 8-bit lanes, for the contest's sizes. A small tree prunes little near its
 * root, so only one level is bounded: every node that has five rows still free. The best few nodes
 * give a first score. The leaves of the nodes that are left are then rated in bytes, the few close
 * ones again in 16 bits, and the very few that could win exactly.
 *
 * Invariant: a node or a leaf is dropped only if parts/byte_bounds.h or parts/byte_ratings.h proves
 * that it loses. Where bytes are too rough to tell masks apart, an earlier rung takes over.
 * O(2^N * N / lanes), with a node for 32 masks. */
#include "kernels/rectangle/parts/sieve.h"
#include "kernels/rectangle/parts/method.h"
#include "kernels/rectangle/parts/screen.h"

/* The first side whose nodes fill every vector, and number a multiple of 64. */
enum { SMALLEST_SIDE = 13 };

enum { BATCH_NODES = 1024 }; /* that are held against the same best score */

/* Returns, for each lane, the branch in which it has its lowest bound. */
static VecU8 bound_nodes(Sieve *sieve) {
    VecU8 lowest = (VecU8){0} + UINT8_MAX;
    VecU8 best_branches = {0};
    for (int32_t branch = 0; branch < sieve->sums.branch_count; branch++) {
        const VecU8 bounds = bound_branch(&sieve->tables, branch);
        vec_store(sieve->bounds + branch * LANES_8, (Vec)bounds);
        lowest = bytes_min(lowest, bounds);
        best_branches = bytes_max(best_branches, (VecU8)(bounds == lowest) & (uint8_t)branch);
    }
    return best_branches;
}

/* Starts from the best-rated leaf of those nodes. */
static bool find_first_score(Sieve *sieve, VecU8 best_branches) {
    uint32_t nodes[LANES_8];
    RowBytes bytes[LANES_8];
    for (uint32_t lane = 0; lane < LANES_8; lane++) {
        nodes[lane] = best_branches[lane] * (uint32_t)LANES_8 + lane;
        find_node_bytes(&sieve->sums, nodes[lane], ALL_WORDS, &bytes[lane]);
    }
    VecI64 keys = (VecI64){0} + INT32_MAX; /* a rating, with its node in the low bits */
    for (int32_t lane = 0; lane < LANES_8; lane++) {
        const VecI64 lowest = lowest_ratings(&sieve->ratings, &bytes[lane], ALL_WORDS);
        keys = vec_min_32(keys, lowest * MOST_NODES + nodes[lane]);
    }
    int64_t best = INT64_MAX;
    for (int32_t lane = 0; lane < LANES_64; lane++) {
        best = min64(best, keys[lane]);
    }
    return recheck(sieve, (uint32_t)best % MOST_NODES, (int32_t)(best / MOST_NODES));
}

/* Lists the nodes of a batch that pass their bound, and returns their number. */
static int32_t list_open_nodes(const Sieve *sieve, int32_t first, int32_t size, uint32_t *nodes) {
    const int32_t highest = highest_bound(sieve->needed);
    int32_t count = 0;
    for (int32_t node = first; node < first + size; node += 64) {
        const uint64_t open = which_of_64_at_most(sieve->bounds + node, highest);
        count += list_set_bits(open, (uint32_t)node, nodes + count);
    }
    return count;
}

/* False if it gives up. */
static bool sift_nodes(Sieve *sieve, const uint32_t *nodes, int32_t count) {
    sieve->rated_nodes += count;
    for (int32_t first = 0; first < count && sieve->needed >= 0; first += 64) {
        uint64_t close = find_close_nodes(sieve, nodes + first, min32(count - first, 64));
        for (; close; close &= close - 1) {
            if (!recheck(sieve, nodes[first + lowest_bit(close)],
                         highest_rating(&sieve->ratings, sieve->needed, ALL_WORDS))) {
                return false;
            }
        }
    }
    return true;
}

/* False if it gives up. */
static bool search_nodes(Sieve *sieve) {
    const int32_t node_count = sieve->sums.branch_count * LANES_8;
    const int32_t size = min32(BATCH_NODES, node_count);
    for (int32_t first = 0; first < node_count && sieve->needed >= 0; first += size) {
        uint32_t nodes[BATCH_NODES];
        if (!sift_nodes(sieve, nodes, list_open_nodes(sieve, first, size, nodes))) {
            return false;
        }
    }
    return true;
}

/* False if it gives up. */
static bool sieve_masks(Coarse *coarse, Search *search) {
    enum { BOUND_OPERATIONS = 4 * SHORT_MAX_SIDE + 2 * GROUPS * LEAF_ROWS };
    enum { RATING_OPERATIONS = 2 * QUICK_WORDS * LEAF_VECTORS };
    Sieve sieve;
    sieve_open(&sieve, coarse);
    const bool finished = find_first_score(&sieve, bound_nodes(&sieve)) && search_nodes(&sieve);
    search_count_vector_operations(search, sieve.sums.branch_count * BOUND_OPERATIONS +
                                               sieve.rated_nodes * RATING_OPERATIONS);
    return finished;
}

/* For a grid on which very many masks come close to the best. False when memory runs out. */
static bool screen_masks(Game *game) {
    Screen screen = screen_start(game, game->matrix.rows - 1);
    const bool allocated = screen_scan(&screen, 0);
    screen_close(&screen);
    return allocated;
}

/* False if the grid is left to `bound`. */
static bool solve_game(Game *game) {
    game_offer_stripes(game);
    if (game_is_settled(game)) {
        return true;
    }
    if (has_uneven_rows(&game->matrix)) {
        return false;
    }
    Coarse coarse;
    const bool suits = coarse_open(&coarse, game, INT32_MAX, INT16_MAX) && suits_bytes(&coarse);
    const bool finished = suits && (sieve_masks(&coarse, game->search) || screen_masks(game));
    coarse_close(&coarse);
    return finished;
}

static Outcome solve(const Instance *instance, Search *search) {
    if (!HAS_BYTE_LOOKUP || instance->rows < SMALLEST_SIDE) {
        return run_alone(&bound_method, instance, search);
    }
    Game game;
    const bool finished = game_open(&game, instance, search, true) && solve_game(&game);
    game_close(&game);
    return finished ? SOLVED : run_alone(&bound_method, instance, search);
}

static bool accepts(int64_t rows, int64_t columns) {
    return max64(rows, columns) <= SHORT_MAX_SIDE;
}

const Variant VARIANT = {
    .idea =
        "bound one whole level of the tree in 8-bit lanes, then rate its leaves (up to 18 rows)",
    .kind = VECTORS,
    .solve = solve,
    .operations = masks_times_line,
    .accepts = accepts,
    .builds_on = "bound",
};
