/* Searches the rows as masks/batches.h describes, and drops each child that sign_bound.h proves to
 * lose. */
#include "kernels/rectangle/parts/sign_tree.h"

#include "kernels/rectangle/parts/sign_bound.h"

struct SignTree {
    LaneKind kind;
    const SignMatrix *matrix;
    int32_t inner_bits, height;
    int32_t next_level; /* the one whose batch is still to be pruned */
    FreeRows free_rows;
    Level levels[]; /* level 0, the lowest rows, is decided last */
};

ALWAYS_INLINE SignTree *open_tree(LaneKind kind, const SignMatrix *matrix, int32_t inner_bits) {
    const int32_t columns = matrix->columns, rows = lane_bits(kind);
    const int32_t height = max32(1, (inner_bits + rows - 1) / rows),
                  groups = column_groups(kind, columns);
    const size_t vectors = (size_t)(level_vectors(kind, columns) + groups * rows);
    SignTree *const tree =
        allocate(1, sizeof *tree + (size_t)height * (sizeof(Level) + vectors * sizeof(Vec)));
    if (!tree) {
        return NULL;
    }
    tree->kind = kind;
    tree->matrix = matrix;
    tree->inner_bits = inner_bits;
    tree->height = height;
    tree->free_rows = (FreeRows){columns, groups, .tables = (Vec *)(tree->levels + height)};
    Vec *storage = tree->free_rows.tables + height * groups * rows;
    int64_t scratch[RECTANGLE_MAX_SIDE];
    for (int32_t index = 0; index < height; index++, storage += level_vectors(kind, columns)) {
        Level *const level = &tree->levels[index];
        level_open(kind, level, matrix, index * rows, min32(rows, inner_bits - index * rows),
                   storage, scratch);
        if (index < height - 1) {
            add_free_rows(kind, &tree->free_rows, matrix, &level->block);
        }
    }
    return tree;
}

SignTree *sign_tree_open(const SignMatrix *matrix, LaneKind kind, int32_t inner_bits) {
    return kind == LANE_16 ? open_tree(LANE_16, matrix, inner_bits)
                           : open_tree(LANE_WIDE, matrix, inner_bits);
}

/* Keeps the children whose bound is at most `needed`. Returns its vector operations. */
ALWAYS_INLINE int64_t prune(LaneKind kind, SignTree *tree, int32_t height, int64_t needed) {
    Level *const level = &tree->levels[height];
    const int32_t columns = tree->matrix->columns, count = level->count;
    const Vec most = biased(kind, needed);
    int64_t slacks = 0;
    for (Node *nodes = level->nodes; height == 0 && nodes < level->nodes + count;
         nodes += TOGETHER) {
        Vec norms[TOGETHER];
        rate_children(kind, level, nodes, TOGETHER, columns, norms);
        for (int32_t index = 0; index < TOGETHER; index++) {
            nodes[index].waiting = lanes_at_least(kind, most, norms[index]) & level->children;
        }
    }
    for (Node *nodes = level->nodes; height > 0 && nodes < level->nodes + count; nodes += PAIR) {
        Vec bounds[PAIR];
        slacks += bound_children(kind, &tree->free_rows, level, height, nodes, most, bounds);
        for (int32_t index = 0; index < PAIR; index++) {
            nodes[index].waiting = lanes_at_least(kind, most, bounds[index]) & level->children;
        }
    }
    drop_dead_ends(level);
    return (int64_t)count * columns * (height ? 5 : 2) +
           2 * slacks * PAIR * lane_bits(kind) * tree->free_rows.groups;
}

/* Passes the filter the masks of level 0. They are rated again, since a norm may have wrapped
 * round, and since each may lower the needed norm. False if the filter gives up. */
ALWAYS_INLINE bool inspect_leaves(LaneKind kind, Level *level, int32_t columns, Filter *filter) {
    for (; level->count > 0; level->count--) {
        const Node *const node = &level->nodes[level->count - 1];
        Vec norms = biased(kind, 0);
        for (int32_t column = 0; column < columns; column++) {
            const Vec sum = lane_sub(kind, level->block.by_column[column],
                                     slot_broadcast(kind, node->sums, column));
            norms = lane_add_saturating(kind, norms, lane_abs(kind, sum));
        }
        for (uint64_t lanes = node->waiting;
             (lanes &= lanes_at_least(kind, biased(kind, filter->needed(filter)), norms));
             lanes &= lanes - 1) {
            const int64_t norm = lane_get(kind, &norms, lowest_bit(lanes)) + lane_limit(kind);
            if (!filter->inspect(filter, child_mask(level, node, lowest_bit(lanes)), norm)) {
                return false;
            }
        }
    }
    return true;
}

void sign_tree_start(SignTree *tree, int64_t task) {
    const SignMatrix *const matrix = tree->matrix;
    const uint64_t mask = (uint64_t)task << tree->inner_bits;
    int64_t root[RECTANGLE_MAX_SIDE];
    signed_sums(matrix, tree->inner_bits, matrix->rows, mask, root);
    tree->next_level = tree->height - 1;
    Level *const top = &tree->levels[tree->next_level];
    if (tree->kind == LANE_16) {
        plant_root(LANE_16, top, mask, root, matrix->columns);
    } else {
        plant_root(LANE_WIDE, top, mask, root, matrix->columns);
    }
}

ALWAYS_INLINE TreeEnd search_task(LaneKind kind, SignTree *tree, Filter *filter, int64_t most,
                                  int64_t *operations) {
    const int32_t columns = tree->matrix->columns;
    int64_t needed = filter->needed(filter);
    for (int32_t height = tree->next_level; needed >= 0; height--) { /* no norm is negative */
        if (*operations > most) {
            tree->next_level = height;
            return TREE_PAUSED;
        }
        *operations += prune(kind, tree, height, needed);
        if (height == 0 && tree->levels[0].count > 0) {
            if (!inspect_leaves(kind, &tree->levels[0], columns, filter)) {
                return TREE_ABANDONED;
            }
            needed = filter->needed(filter);
        }
        while (tree->levels[height].count == 0) {
            if (++height == tree->height) {
                return TREE_FINISHED;
            }
        }
        descend(kind, &tree->levels[height], &tree->levels[height - 1], columns);
    }
    return TREE_FINISHED;
}

TreeEnd sign_tree_search(SignTree *tree, Filter *filter, int64_t most, int64_t *operations) {
    return tree->kind == LANE_16 ? search_task(LANE_16, tree, filter, most, operations)
                                 : search_task(LANE_WIDE, tree, filter, most, operations);
}
