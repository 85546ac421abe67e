/* Searches each rotation of the blocks, as masks/batches.h describes, and drops each prefix that
 * falls short of its quota. quotas.h proves that no winner is lost. */
#include "kernels/flipmaze/parts/rotations.h"

#include "kernels/flipmaze/parts/tree.h"

#include <math.h>

enum { MANY_ROWS = 40 };

typedef struct {
    Tree tree;
    Filter *filter;
    int64_t expansions, allowed; /* so far */
    double affordable;           /* expansions in all */
    double covered;              /* the share of the search that is done */
} Walk;

static bool set_quotas(Walk *walk) {
    Tree *const tree = &walk->tree;
    return prefix_quotas(&tree->quotas, tree->rotation, walk->filter->needed(walk->filter),
                         tree->least);
}

/* Passes the filter the last level's masks. Each may raise the needed norm, so they are rated
 * again. False if the filter gives up. */
ALWAYS_INLINE bool inspect_leaves(LaneKind kind, const SignMatrix *matrix, Filter *filter,
                                  Level *level) {
    for (; level->count > 0; level->count--) {
        const Node *const node = &level->nodes[level->count - 1];
        Vec norms;
        rate_children(kind, level, node, 1, matrix->columns, &norms);
        for (uint64_t lanes = node->waiting; lanes; lanes &= lanes - 1) {
            const int64_t norm = lane_get(kind, &norms, lowest_bit(lanes)) + lane_limit(kind);
            const uint64_t mask = child_mask(level, node, lowest_bit(lanes));
            if (norm >= filter->needed(filter) &&
                !filter->inspect(filter, with_last_row_unflipped(matrix, mask), norm)) {
                return false;
            }
        }
    }
    return true;
}

/* A task is a rotation and one lane for each of its first `task_levels` levels. False if it has no
 * mask. */
static bool enter_task(Walk *walk, int64_t task, int32_t task_levels) {
    Tree *const tree = &walk->tree;
    const int32_t blocks = tree->quotas.blocks, lanes = lane_count(tree->quotas.kind);
    tree->rotation = (int32_t)(task % blocks);
    task /= blocks;
    double share = 1.0 / blocks;
    for (int32_t depth = 0; depth < blocks; depth++) {
        Level *const level = level_at(tree, depth);
        level->children = bit(child_count(tree, depth)) - 1;
        if (depth < task_levels) {
            level->children &= bit((int32_t)(task % lanes));
            task /= lanes;
            share /= child_count(tree, depth);
        }
        if (!level->children) {
            return false;
        }
    }
    /* Tasks are uneven, and the first prune least, so the search may run ahead of its budget. */
    walk->covered += share;
    walk->allowed = (int64_t)(walk->affordable * fmin(1, 1.25 * walk->covered + 1.0 / 32));
    return set_quotas(walk);
}

/* False if the search must stop. */
ALWAYS_INLINE bool search_task(LaneKind kind, Walk *walk) {
    const Tree *const tree = &walk->tree;
    const int32_t columns = tree->matrix->columns;
    Level *level = level_at(tree, 0);
    plant_root(kind, level, 0, tree->zeros, columns);
    for (int32_t depth = 0;;) {
        walk->expansions += level->count;
        if (walk->expansions > walk->allowed) {
            return false;
        }
        prune(kind, level, columns, tree->least[depth]);
        if (depth == tree->quotas.blocks - 1 && level->count > 0) {
            if (!inspect_leaves(kind, tree->matrix, walk->filter, level)) {
                return false;
            }
            if (!set_quotas(walk)) {
                return true;
            }
        }
        for (; level->count == 0; level = level_at(tree, depth)) {
            if (--depth < 0) {
                return true;
            }
        }
        Level *const below = level_at(tree, ++depth);
        descend(kind, level, below, columns);
        level = below;
    }
}

ALWAYS_INLINE void search_tasks(LaneKind kind, Walk *walk, Search *search) {
    const int32_t blocks = walk->tree.quotas.blocks;
    const int32_t task_bits = walk->tree.matrix->rows < MANY_ROWS ? 5 : 10;
    const int32_t task_levels = min32(task_bits / lane_bits(kind), blocks - 1);
    const int64_t tasks = (int64_t)blocks << (task_levels * lane_bits(kind));
    for (int64_t task; search_claim(search, tasks, &task);) {
        if (enter_task(walk, task, task_levels) && !search_task(kind, walk)) {
            break;
        }
    }
}

Outcome rotation_search(const SignMatrix *matrix, const Shifts *shifts, Search *search,
                        Filter *filter, Budget *budget) {
    Walk walk = {.filter = filter};
    const bool opened = tree_open(&walk.tree, matrix);
    if (opened) {
        walk.tree.quotas.shifts = *shifts;
        walk.affordable = budget->limit / node_cost(&walk.tree);
        WITH_CONSTANT_KIND(search_tasks, walk.tree.quotas.kind, &walk, search);
        budget->spent = (double)walk.expansions * node_cost(&walk.tree);
        budget->exceeded = walk.expansions > walk.allowed;
        search_count_vector_operations(search, walk.expansions * 2 * matrix->columns);
    }
    tree_close(&walk.tree);
    return opened ? SOLVED : OUT_OF_MEMORY;
}
