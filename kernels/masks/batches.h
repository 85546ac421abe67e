/* A search tree over signs that decides one block of rows per level, and rates one child per lane.
 *
 * Whether a node has a child left is a coin toss, and a branch on it would cost as much as rating
 * the node. So a search goes down a batch of nodes at a time, and branches only between batches. */
#pragma once

#include "kernels/masks/lane_tables.h"

/* TOGETHER nodes share each load of a table. On Ice Lake, batches of 16 to 64 did about as well. */
enum { BATCH_NODES = 32, TOGETHER = 4 };

typedef struct {
    const Vec *sums; /* of the decided rows, negated; one row of slots */
    int64_t linear;  /* those slots added up, and the lane's limit */
    uint64_t mask;
    uint64_t waiting; /* the children still to visit */
} Node;

typedef struct {
    Vec totals; /* for each setting of the block, the sum of its entries */
    RowBlock block;
    uint64_t children;       /* the lanes that may be visited */
    Vec *sums;               /* the nodes' rows of slots */
    int32_t count, room;     /* the first batches are small, as the best score is still poor */
    Node nodes[BATCH_NODES]; /* those from `count` on are stale, but safe to rate */
} Level;

ALWAYS_INLINE int64_t level_vectors(LaneKind kind, int32_t columns) {
    return row_block_vectors(kind, columns) + BATCH_NODES * slot_vectors(kind, columns);
}

/* `storage` has room for level_vectors(), and `scratch` for one row of the matrix. */
ALWAYS_INLINE void level_open(LaneKind kind, Level *level, const SignMatrix *matrix,
                              int32_t first_row, int32_t rows, Vec *storage, int64_t *scratch) {
    level->block = row_block(kind, matrix, first_row, rows, storage, scratch);
    level->totals = (Vec){0};
    for (int32_t column = 0; column < matrix->columns; column++) {
        level->totals = lane_add(kind, level->totals, level->block.by_column[column]);
    }
    level->children = bit(1 << rows) - 1;
    level->room = TOGETHER;
    level->sums = storage + row_block_vectors(kind, matrix->columns);
    for (int32_t index = 0; index < BATCH_NODES; index++) {
        level->nodes[index] = (Node){.sums = level->block.by_lane};
    }
}

/* Makes the level's batch one node, whose decided rows add up to `sums`. */
ALWAYS_INLINE void plant_root(LaneKind kind, Level *level, uint64_t mask, const int64_t *sums,
                              int32_t columns) {
    fill_slots(kind, level->sums, slot_vectors(kind, columns), sums, columns, -1);
    level->nodes[0] = (Node){level->sums, lane_limit(kind) - sum_of(sums, columns), .mask = mask};
    level->count = 1;
}

static inline uint64_t child_mask(const Level *level, const Node *node, int32_t lane) {
    return node->mask | (uint64_t)lane << level->block.first_row;
}

/* Fills the batch below with waiting children. */
ALWAYS_INLINE void descend(LaneKind kind, Level *level, Level *below, int32_t columns) {
    const int32_t stride = slot_vectors(kind, columns);
    const RowBlock block = level->block; /* a copy, which stores of vectors cannot alias */
    Node *parents_end = level->nodes + level->count, *child = below->nodes;
    const Node *const full = child + below->room;
    for (Vec *sums = below->sums; parents_end > level->nodes && child < full;
         child++, sums += stride) {
        const Node parent = parents_end[-1];
        const int32_t lane = lowest_bit(parent.waiting);
        const uint64_t others = parent.waiting & (parent.waiting - 1);
        parents_end[-1].waiting = others;
        parents_end -= !others;
        child->sums = sums;
        child->linear = parent.linear - lane_get(kind, &level->totals, lane);
        child->mask = parent.mask | (uint64_t)lane << block.first_row;
        slots_sub(kind, sums, parent.sums, block.by_lane + lane * stride, stride);
    }
    level->count = (int32_t)(parents_end - level->nodes);
    below->count = (int32_t)(child - below->nodes);
    below->room = min32(below->room + TOGETHER, BATCH_NODES);
}

/* The norms of the children of `count` nodes, at most TOGETHER. They are biased down by the lane's
 * limit, so that they compare as signed numbers, and one above twice that limit wraps round to a
 * smaller one. With q the negated sum so far, |a - q| = 2 max(a, q) - a - q, so a column costs two
 * operations. */
ALWAYS_INLINE void rate_children(LaneKind kind, const Level *level, const Node *nodes,
                                 int32_t count, int32_t columns, Vec *norms) {
    Vec maxima[TOGETHER] = {0};
#pragma GCC unroll 2
    for (int32_t column = 0; column < columns; column++) {
        const Vec settings = vec_in_register(level->block.by_column[column]);
        for (int32_t index = 0; index < count; index++) {
            const Vec sum = slot_broadcast(kind, nodes[index].sums, column);
            maxima[index] = lane_add(kind, maxima[index], lane_max(kind, settings, sum));
        }
    }
    for (int32_t index = 0; index < count; index++) {
        const Vec linear = lane_add(kind, level->totals, lane_splat(kind, nodes[index].linear));
        norms[index] = lane_sub(kind, lane_add(kind, maxima[index], maxima[index]), linear);
    }
}

/* Closes up the batch over the nodes with no child waiting. */
static inline void drop_dead_ends(Level *level) {
    const int32_t count = level->count;
    int32_t kept = 0;
    for (int32_t index = 0; index < count; index++) {
        const uint64_t waiting = level->nodes[index].waiting;
        level->nodes[kept] = level->nodes[index];
        kept += waiting != 0;
    }
    level->count = kept;
}
