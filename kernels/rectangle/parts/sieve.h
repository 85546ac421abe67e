/* The tables of sieve.c, and the closer looks at the few leaves that get through it. */
#pragma once

#include "kernels/rectangle/parts/byte_bounds.h"
#include "kernels/rectangle/parts/byte_ratings.h"

/* A word has a bit for each of 64 nodes. On Zen 3, `screen` takes about as long for their leaves as
 * this many rechecks. */
enum { WORD_NODES = 64, RECHECKS_PER_WORD = 96 };

typedef struct {
    ShortSums sums;
    ByteBounds tables;
    ByteRatings ratings;
    _Alignas(VECTOR_BYTES) uint8_t bounds[MOST_NODES];
    Filter *filter;
    int64_t needed; /* the worst 16-bit norm that could win */
    int64_t rechecks_left;
    int64_t rated_nodes;
} Sieve;

/* Whether the smallest row would still show in the bytes. */
static inline bool suits_bytes(const Coarse *coarse) {
    return 4 * norm_of(coarse->matrix.entries, coarse->matrix.columns) >= coarse->longest_line;
}

/* It leaves the bounds unset. */
static inline void sieve_open(Sieve *sieve, Coarse *coarse) {
    sieve->filter = &coarse->filter;
    sieve->needed = INT32_MAX;
    sieve->rechecks_left = RECHECKS_PER_WORD;
    sieve->rated_nodes = 0;
    short_sums_open(&sieve->sums, coarse);
    byte_bounds_open(&sieve->tables, &sieve->sums);
    byte_ratings_open(&sieve->ratings, &sieve->sums);
}

/* Looks closer at the node's leaves up to this rating. False once the rechecks have run out. */
static inline bool recheck(Sieve *sieve, uint64_t node, int32_t highest) {
    uint64_t leaves =
        leaves_rated_at_most(&sieve->ratings, bytes_of_node(&sieve->ratings, node), highest);
    for (; leaves; leaves &= leaves - 1, sieve->rechecks_left--) {
        const uint64_t mask = node << LEAF_ROWS | (uint64_t)lowest_bit(leaves);
        const int32_t norm = short_norm(&sieve->sums, mask);
        if (norm <= sieve->needed) {
            if (!sieve->filter->inspect(sieve->filter, mask, norm / sieve->sums.gain)) {
                return false;
            }
            sieve->needed = sieve->filter->needed(sieve->filter) * sieve->sums.gain;
        }
    }
    return sieve->rechecks_left >= 0;
}
