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

enum { SMALLEST_SIDE = 13 }; /* the first whose nodes fill every vector, and whole words */

enum { BATCH_WORDS = 8 }; /* between two looks at the close nodes */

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

static bool find_first_score(Sieve *sieve, VecU8 best_branches) {
    int64_t best = INT64_MAX; /* a rating, with its node in the low bits */
    for (int32_t lane = 0; lane < LANES_8; lane++) {
        const int64_t node = best_branches[lane] * LANES_8 + lane;
        const VecI64 lowest = lowest_ratings(
            &sieve->ratings, bytes_of_node(&sieve->ratings, (uint64_t)node), ALL_WORDS);
        for (int32_t index = 0; index < LANES_64; index++) {
            best = min64(best, lowest[index] * MOST_NODES + node);
        }
    }
    return recheck(sieve, (uint64_t)best % MOST_NODES, (int32_t)(best / MOST_NODES));
}

/* Of the word of nodes from `first`, returns those that pass their bound and a quick rating. Few
 * do, and at random, so they are noted without a branch. */
ALWAYS_INLINE uint64_t sift_word(Sieve *sieve, uint64_t first) {
    uint64_t open = 0;
    for (int32_t offset = 0; offset < WORD_NODES; offset += LANES_8) {
        const VecU8 bounds = (VecU8)vec_load(sieve->bounds + first + offset);
        open |= vec_bytes_within(bounds, 0, highest_bound(sieve->needed)) << offset;
    }
    sieve->rated_nodes += __builtin_popcountll(open);
    const int32_t highest = highest_rating(&sieve->ratings, sieve->needed, QUICK_WORDS);
    uint64_t close = 0;
    const uint64_t last = bit(WORD_NODES - 1);
    NodeBytes next = bytes_of_node(&sieve->ratings, first + (uint64_t)lowest_bit(open | last));
    while (open) {
        const NodeBytes bytes = next; /* made a turn early, which shortens each turn's chain */
        const uint64_t own = open & -open;
        open ^= own;
        next = bytes_of_node(&sieve->ratings, first + (uint64_t)lowest_bit(open | last));
        close |=
            lanes_at_most(lowest_ratings(&sieve->ratings, bytes, QUICK_WORDS), highest) ? own : 0;
    }
    return close;
}

/* False if it gives up. */
static bool search_nodes(Sieve *sieve) {
    const uint64_t words = (uint64_t)sieve->sums.branch_count * LANES_8 / WORD_NODES;
    for (uint64_t first = 0; first < words && sieve->needed >= 0; first += BATCH_WORDS) {
        uint64_t close[BATCH_WORDS];
        uint64_t close_words = 0;
        for (uint64_t word = first; word < words && word < first + BATCH_WORDS; word++) {
            close[word - first] = sift_word(sieve, word * WORD_NODES);
            close_words |= (uint64_t)(close[word - first] != 0) << (word - first);
        }
        for (; close_words; close_words &= close_words - 1) {
            const uint64_t word = first + (uint64_t)lowest_bit(close_words);
            sieve->rechecks_left += RECHECKS_PER_WORD;
            for (uint64_t nodes = close[word - first]; nodes; nodes &= nodes - 1) {
                if (!recheck(sieve, word * WORD_NODES + (uint64_t)lowest_bit(nodes),
                             highest_rating(&sieve->ratings, sieve->needed, ALL_WORDS))) {
                    return false;
                }
            }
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

static Outcome solve(const Instance *instance, Search *search) {
    if (!HAS_BYTE_LOOKUP || instance->rows < SMALLEST_SIDE) {
        return run_alone(&bound_method, instance, search);
    }
    Game game;
    Coarse coarse = {0};
    const bool suits = game_open(&game, instance, search, true) &&
                       coarse_open(&coarse, &game, INT32_MAX, INT16_MAX) && suits_bytes(&coarse);
    const bool finished = suits && (sieve_masks(&coarse, search) || screen_masks(&game));
    coarse_close(&coarse);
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
