/* The tables of sieve.c, and the closer looks at the few leaves that get through it. */
#pragma once

#include "kernels/rectangle/parts/byte_bounds.h"
#include "kernels/rectangle/parts/byte_ratings.h"

/* The sieve gives up once it has made more rechecks than this many for each 64 nodes that it has
 * passed. On Zen 3, `screen` takes about as long for those nodes' leaves. */
enum { RECHECKS_PER_64_NODES = 96 };

typedef struct {
    ShortSums sums;
    ByteBounds tables;
    ByteRatings ratings;
    _Alignas(VECTOR_BYTES) uint8_t bounds[MOST_NODES];
    Filter *filter;
    int64_t needed; /* the worst 16-bit norm that could win */
    int64_t rechecks;
    int64_t rated_nodes;
} Sieve;

/* Whether the smallest row would still show in the bytes. */
static inline bool suits_bytes(const Coarse *coarse) {
    return 4 * norm_of(coarse->matrix.entries, coarse->matrix.columns) >= coarse->longest_line;
}

/* The test of suits_bytes() on the rows alone, which needs no rounded copy of the matrix. */
static inline bool has_uneven_rows(const SignMatrix *sorted) {
    return 4 * norm_of(sign_row(sorted, 0), sorted->columns) <
           norm_of(sign_row(sorted, sorted->rows - 1), sorted->columns);
}

/* It leaves the bounds unset. */
static inline void sieve_open(Sieve *sieve, Coarse *coarse) {
    sieve->filter = &coarse->filter;
    sieve->needed = INT32_MAX;
    sieve->rechecks = 0;
    sieve->rated_nodes = 0;
    short_sums_open(&sieve->sums, coarse);
    byte_bounds_open(&sieve->tables, &sieve->sums);
    byte_ratings_open(&sieve->ratings, &sieve->sums);
}

/* Gives up to 64 nodes a quick rating. Bit i of the result is set if nodes[i] has a leaf that
 * passes. Few do, and at random, so there is no branch. Two short loops overlap their turns better
 * than a long one. */
static inline uint64_t find_close_nodes(const Sieve *sieve, const uint32_t *nodes, int32_t count) {
    RowBytes bytes[64];
    for (int32_t index = 0; index < count; index++) {
        find_node_bytes(&sieve->sums, nodes[index], QUICK_WORDS, &bytes[index]);
    }
    const int32_t highest = highest_rating(&sieve->ratings, sieve->needed, QUICK_WORDS);
    uint8_t close_lanes[64] = {0};
    for (int32_t index = 0; index < count; index++) {
        const VecI64 lowest = lowest_ratings(&sieve->ratings, &bytes[index], QUICK_WORDS);
        close_lanes[index] = (uint8_t)lanes_at_most(lowest, highest);
    }
    return ~which_of_64_at_most(close_lanes, 0);
}

/* Looks closer at the node's leaves up to this rating. False once the rechecks have run out. */
static inline bool recheck(Sieve *sieve, uint32_t node, int32_t highest) {
    RowBytes bytes;
    find_node_bytes(&sieve->sums, node, ALL_WORDS, &bytes);
    uint64_t leaves = leaves_rated_at_most(&sieve->ratings, &bytes, highest);
    for (; leaves; leaves &= leaves - 1, sieve->rechecks++) {
        const uint64_t mask = node << LEAF_ROWS | (uint64_t)lowest_bit(leaves);
        const int32_t norm = short_norm(&sieve->sums, mask);
        if (norm <= sieve->needed) {
            if (!sieve->filter->inspect(sieve->filter, mask, norm / sieve->sums.gain)) {
                return false;
            }
            sieve->needed = sieve->filter->needed(sieve->filter) * sieve->sums.gain;
        }
    }
    return sieve->rechecks <= (node / 64 + 2) * RECHECKS_PER_64_NODES;
}
