/* A rough norm for each leaf of a node: its rating. One instruction takes the distances of eight
 * pairs of bytes and adds them up, so each 64-bit lane rates a word of eight columns for one leaf.
 *
 * A column's sum is the node's less the leaf's. Each of the two is divided by 128, rounded down and
 * clamped to a byte. The rounding moves their difference by less than 1, and the clamping can only
 * shrink it. Leaving out a column can only lower a rating too. So a mask's rating is at most
 *     norm / 128 + the number of rated columns. */
#pragma once

#include "kernels/rectangle/parts/short_sums.h"

/* The last word has two columns at most, so a first look does without it. */
enum { QUICK_WORDS = 2, ALL_WORDS = 3, LEAF_VECTORS = LEAVES / LANES_64 };

typedef struct {
    const ShortSums *sums;
    VecI64 leaves[ALL_WORDS][LEAF_VECTORS];
} ByteRatings;

/* The bytes of a row of sums. Each word is there twice, as bytes_clamped() leaves it. */
typedef struct {
    _Alignas(VECTOR_BYTES) int64_t words[SHORT_COLUMNS / 8][2];
} RowBytes;

/* Sets at least the first `words` words, to those of one row less another. */
ALWAYS_INLINE void find_bytes(const ShortRow *row, const ShortRow *less, int32_t words,
                              RowBytes *bytes) {
    for (int32_t column = 0; column < 8 * words; column += LANES_16) {
        const VecI16 sums =
            (VecI16)vec_load(row->at + column) - (VecI16)vec_load(less->at + column);
        vec_store(bytes->words[column / 8], bytes_clamped((sums >> 7) + 128));
    }
}

static inline void byte_ratings_open(ByteRatings *ratings, const ShortSums *sums) {
    ratings->sums = sums;
    for (int32_t leaf = 0; leaf < LEAVES; leaf++) {
        RowBytes bytes;
        find_bytes(&sums->leaves[leaf], &(ShortRow){0}, ALL_WORDS, &bytes);
        for (int32_t word = 0; word < ALL_WORDS; word++) {
            ((int64_t *)ratings->leaves[word])[leaf] = bytes.words[word][0];
        }
    }
}

ALWAYS_INLINE void find_node_bytes(const ShortSums *sums, uint32_t node, int32_t words,
                                   RowBytes *bytes) {
    find_bytes(&sums->branches[node / LANES_8], &sums->lanes[node % LANES_8], words, bytes);
}

/* The ratings of one vector of the node's leaves. */
ALWAYS_INLINE VecI64 rate_leaves(const ByteRatings *ratings, const RowBytes *node, int32_t words,
                                 int32_t vector) {
    VecI64 rated = {0};
    for (int32_t word = 0; word < words; word++) {
        rated += vec_byte_distance((Vec){0} + node->words[word][0], ratings->leaves[word][vector]);
    }
    return rated;
}

/* One of the lanes holds the lowest rating among the node's leaves. */
ALWAYS_INLINE VecI64 lowest_ratings(const ByteRatings *ratings, const RowBytes *node,
                                    int32_t words) {
    VecI64 lowest = rate_leaves(ratings, node, words, 0);
    for (int32_t vector = 1; vector < LEAF_VECTORS; vector++) {
        lowest = vec_min_distance(lowest, rate_leaves(ratings, node, words, vector));
    }
    return lowest;
}

/* One bit for each leaf of the node. */
ALWAYS_INLINE uint64_t leaves_rated_at_most(const ByteRatings *ratings, const RowBytes *node,
                                            int32_t highest) {
    uint64_t leaves = 0;
    for (int32_t vector = 0; vector < LEAF_VECTORS; vector++) {
        const VecI64 rated = rate_leaves(ratings, node, ALL_WORDS, vector);
        leaves |= lanes_at_most(rated, highest) << vector * LANES_64;
    }
    return leaves;
}

/* A mask with this norm, or a smaller one, has no higher rating. */
static inline int32_t highest_rating(const ByteRatings *ratings, int64_t norm, int32_t words) {
    return (int32_t)min64(norm / 128 + min32(8 * words, ratings->sums->side), INT16_MAX);
}
