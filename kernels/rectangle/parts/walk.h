/* The place of a depth-first search in a tree of signs. It needs no recursion, so the search can
 * pause anywhere. Rows are decided from the last to the first. */
#pragma once

#include "kernels/core/arithmetic.h"

typedef struct {
    bool is_under_way;
    int32_t free_rows;
    uint64_t mask;    /* of the decided rows */
    uint64_t pending; /* the decided rows whose other sign is still to be tried */
} Walk;

static inline Walk walk_from(int32_t free_rows, uint64_t mask) {
    return (Walk){.is_under_way = true, .free_rows = free_rows, .mask = mask};
}

/* Decides the next row. With `tries_both`, the walk will come back for the row's other sign. */
static inline void walk_down(Walk *walk, bool flips, bool tries_both) {
    const int32_t row = --walk->free_rows;
    walk->mask |= (uint64_t)flips << row;
    walk->pending |= (uint64_t)tries_both << row;
}

/* Leaves the node for the nearest sign that is still to be tried. False if there is none. */
static inline bool walk_back(Walk *walk) {
    walk->is_under_way = walk->pending != 0;
    if (walk->is_under_way) {
        const int32_t row = lowest_bit(walk->pending);
        walk->free_rows = row;
        walk->mask = (walk->mask ^ bit(row)) & -bit(row);
        walk->pending ^= bit(row);
    }
    return walk->is_under_way;
}

/* The other sign of row r has 2^r masks below it, so `pending` is also a number of masks. */
static inline uint64_t masks_ahead(const Walk *walk) {
    return walk->is_under_way ? walk->pending + bit(walk->free_rows) : 0;
}
