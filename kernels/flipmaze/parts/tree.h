/* The tree of one rotation of the blocks, which rotations.c searches and estimate.c samples. */
#pragma once

#include "kernels/flipmaze/parts/quotas.h"
#include "kernels/masks/batches.h"

typedef struct {
    const SignMatrix *matrix;
    Quotas quotas;
    Level *levels;  /* one for each block; a rotation goes round them */
    int64_t *zeros; /* the sums of no rows */
    int32_t rotation;
    int64_t least[MAX_SIGN_ROWS]; /* the rotation's quotas */
} Tree;

ALWAYS_INLINE bool open_levels(LaneKind kind, Tree *tree) {
    const int32_t blocks = tree->quotas.blocks, *const first_row = tree->quotas.first_row;
    const int64_t vectors = level_vectors(kind, tree->matrix->columns);
    tree->levels = allocate(blocks, sizeof(Level) + (size_t)vectors * sizeof(Vec));
    for (int32_t block = 0; tree->levels && block < blocks; block++) {
        level_open(kind, &tree->levels[block], tree->matrix, first_row[block],
                   first_row[block + 1] - first_row[block],
                   (Vec *)(tree->levels + blocks) + block * vectors, tree->zeros);
    }
    memset(tree->zeros, 0, (size_t)tree->matrix->columns * sizeof(int64_t));
    return tree->levels != NULL;
}

/* False when memory runs out. Close it either way. */
static inline bool tree_open(Tree *tree, const SignMatrix *matrix) {
    *tree = (Tree){matrix, .zeros = allocate(matrix->columns, sizeof(int64_t))};
    if (!tree->zeros) {
        return false;
    }
    quotas_open(&tree->quotas, matrix, tree->zeros);
    return WITH_CONSTANT_KIND(open_levels, tree->quotas.kind, tree);
}

static inline void tree_close(Tree *tree) {
    free(tree->levels);
    free(tree->zeros);
}

/* The vector operations that rating one node's children is worth. */
static inline double node_cost(const Tree *tree) {
    return 2 * tree->matrix->columns + 24;
}

static inline Level *level_at(const Tree *tree, int32_t depth) {
    const int32_t block = tree->rotation + depth;
    return &tree->levels[block < tree->quotas.blocks ? block : block - tree->quotas.blocks];
}

/* A mask and its complement are alike, so the first block's last row stays unflipped. */
static inline int32_t child_count(const Tree *tree, int32_t depth) {
    return (1 << level_at(tree, depth)->block.rows) >> (depth == 0);
}

/* Keeps the children whose norm is at least `least`. */
ALWAYS_INLINE void prune(LaneKind kind, Level *level, int32_t columns, int64_t least) {
    const Vec quota = lane_splat(kind, least - lane_limit(kind));
    const Node *const end = level->nodes + level->count;
    for (Node *nodes = level->nodes; nodes < end; nodes += TOGETHER) {
        Vec norms[TOGETHER];
        rate_children(kind, level, nodes, TOGETHER, columns, norms);
        for (int32_t index = 0; index < TOGETHER; index++) {
            nodes[index].waiting = lanes_at_least(kind, norms[index], quota) & level->children;
        }
    }
    drop_dead_ends(level);
}
