/* Searches each rotation of the blocks, as masks/batches.h describes, and drops each prefix that
 * falls short of its quota. quotas.h proves that no winner is lost. */
#include "kernels/flipmaze/parts/rotations.h"

#include "kernels/flipmaze/parts/quotas.h"
#include "kernels/masks/batches.h"

#include <math.h>

enum { MANY_ROWS = 40, NODE_OPERATIONS = 24 /* beside its columns */ };

typedef struct {
    const SignMatrix *matrix;
    Filter *filter;
    Quotas quotas;
    Level *levels;        /* one for each block; a rotation goes round them */
    const int64_t *zeros; /* the sums of no rows */
    int32_t rotation;
    int64_t least[MAX_SIGN_ROWS]; /* the rotation's quotas */
    int64_t expansions, allowed;  /* so far */
    double affordable;            /* expansions in all */
    double covered;               /* the share of the search that is done */
} Tree;

static Level *level_at(const Tree *tree, int32_t depth) {
    const int32_t block = tree->rotation + depth;
    return &tree->levels[block < tree->quotas.blocks ? block : block - tree->quotas.blocks];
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

static bool set_quotas(Tree *tree) {
    return prefix_quotas(&tree->quotas, tree->rotation, tree->filter->needed(tree->filter),
                         tree->least);
}

/* Passes the filter the last level's masks. Each may raise the needed norm, so they are rated
 * again. False if the filter gives up. */
ALWAYS_INLINE bool inspect_leaves(LaneKind kind, Tree *tree, Level *level) {
    Filter *const filter = tree->filter;
    for (; level->count > 0; level->count--) {
        const Node *const node = &level->nodes[level->count - 1];
        Vec norms;
        rate_children(kind, level, node, 1, tree->matrix->columns, &norms);
        for (uint64_t lanes = node->waiting; lanes; lanes &= lanes - 1) {
            const int64_t norm = lane_get(kind, &norms, lowest_bit(lanes)) + lane_limit(kind);
            const uint64_t mask = child_mask(level, node, lowest_bit(lanes));
            if (norm >= filter->needed(filter) &&
                !filter->inspect(filter, with_last_row_unflipped(tree->matrix, mask), norm)) {
                return false;
            }
        }
    }
    return true;
}

/* A task is a rotation and one lane for each of its first `task_levels` levels. False if it has no
 * mask. */
static bool enter_task(Tree *tree, int64_t task, int32_t task_levels) {
    const int32_t blocks = tree->quotas.blocks, lanes = lane_count(tree->quotas.kind);
    tree->rotation = (int32_t)(task % blocks);
    task /= blocks;
    double share = 1.0 / blocks;
    for (int32_t depth = 0; depth < blocks; depth++) {
        Level *const level = level_at(tree, depth);
        /* A mask and its complement are alike, so the first block's last row stays unflipped. */
        const int32_t count = (1 << level->block.rows) >> (depth == 0);
        level->children = bit(count) - 1;
        if (depth < task_levels) {
            level->children &= bit((int32_t)(task % lanes));
            task /= lanes;
            share /= count;
        }
        if (!level->children) {
            return false;
        }
    }
    /* Tasks are uneven, and the first prune least, so the search may run ahead of its budget. */
    tree->covered += share;
    tree->allowed = (int64_t)(tree->affordable * fmin(1, 1.25 * tree->covered + 1.0 / 32));
    return set_quotas(tree);
}

/* False if the search must stop. */
ALWAYS_INLINE bool search_task(LaneKind kind, Tree *tree) {
    const int32_t columns = tree->matrix->columns;
    Level *level = level_at(tree, 0);
    plant_root(kind, level, 0, tree->zeros, columns);
    for (int32_t depth = 0;;) {
        tree->expansions += level->count;
        if (tree->expansions > tree->allowed) {
            return false;
        }
        prune(kind, level, columns, tree->least[depth]);
        if (depth == tree->quotas.blocks - 1 && level->count > 0) {
            if (!inspect_leaves(kind, tree, level)) {
                return false;
            }
            if (!set_quotas(tree)) {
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

ALWAYS_INLINE Outcome search_tree(LaneKind kind, Tree *tree, int64_t *scratch, Search *search,
                                  Budget *budget) {
    const SignMatrix *const matrix = tree->matrix;
    const int32_t blocks = tree->quotas.blocks, *const first_row = tree->quotas.first_row;
    const int64_t vectors = level_vectors(kind, matrix->columns);
    tree->levels = allocate(blocks, sizeof(Level) + (size_t)vectors * sizeof(Vec));
    if (!tree->levels) {
        return OUT_OF_MEMORY;
    }
    for (int32_t block = 0; block < blocks; block++) {
        level_open(kind, &tree->levels[block], matrix, first_row[block],
                   first_row[block + 1] - first_row[block],
                   (Vec *)(tree->levels + blocks) + block * vectors, scratch);
    }
    tree->zeros = memset(scratch, 0, (size_t)matrix->columns * sizeof *scratch);

    const double node_cost = 2 * matrix->columns + NODE_OPERATIONS;
    tree->affordable = budget->limit / node_cost;
    const int32_t task_bits = matrix->rows < MANY_ROWS ? 5 : 10;
    const int32_t task_levels = min32(task_bits / lane_bits(kind), blocks - 1);
    const int64_t tasks = (int64_t)blocks << (task_levels * lane_bits(kind));
    for (int64_t task; search_claim(search, tasks, &task);) {
        if (task % (budget->skipped_tasks + 1) == 0 && enter_task(tree, task, task_levels) &&
            !search_task(kind, tree)) {
            break;
        }
    }
    budget->spent = (double)tree->expansions * node_cost;
    budget->exceeded = tree->expansions > tree->allowed;
    search_count_vector_operations(search, tree->expansions * 2 * matrix->columns);
    free(tree->levels);
    return SOLVED;
}

Outcome rotation_search(const SignMatrix *matrix, Search *search, Filter *filter, Budget *budget) {
    int64_t *const scratch = allocate(matrix->columns, sizeof *scratch);
    if (!scratch) {
        return OUT_OF_MEMORY;
    }
    Tree tree = {matrix, .filter = filter};
    quotas_open(&tree.quotas, matrix, scratch);
    const Outcome outcome =
        WITH_CONSTANT_KIND(search_tree, tree.quotas.kind, &tree, scratch, search, budget);
    free(scratch);
    return outcome;
}
