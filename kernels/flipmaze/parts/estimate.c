/* Knuth's estimate of a tree's size, with a batch of paths in place of one. Each node in the batch
 * has a weight: the number of nodes that it stands for. A few nodes, those far ahead of their
 * quota, have most of the descendants. So they are picked more often, and get less weight to make
 * up for that (importance sampling). */
#include "kernels/flipmaze/parts/estimate.h"

#include "kernels/core/random.h"

typedef struct {
    Node *parent;
    uint64_t lane; /* as one bit */
    bool is_guide;
    float weight;
    float lead; /* over the quota */
} Child;

/* Lists the children that meet the quota, and leaves none of them waiting. */
ALWAYS_INLINE int32_t list_children(LaneKind kind, const Tree *tree, int32_t depth, uint64_t guide,
                                    const float *weights, Child *children) {
    Level *const level = level_at(tree, depth);
    const int64_t quota = tree->least[depth] - lane_limit(kind);
    int32_t count = 0;
    Vec norms[BATCH_NODES];
    for (int32_t index = 0; index < level->count; index++) {
        Node *const node = &level->nodes[index];
        if (index % TOGETHER == 0) {
            rate_children(kind, level, node, TOGETHER, tree->matrix->columns, norms + index);
        }
        uint64_t lanes = lanes_at_least(kind, norms[index], lane_splat(kind, quota));
        for (lanes &= bit(child_count(tree, depth)) - 1; lanes; lanes &= lanes - 1) {
            const int32_t lane = lowest_bit(lanes);
            children[count++] =
                (Child){node, bit(lane), child_mask(level, node, lane) == guide, weights[index],
                        (float)(lane_get(kind, &norms[index], lane) - quota + 1)};
        }
        node->waiting = 0;
    }
    return count;
}

/* Each child's chance of being picked. They add up to a batch at most. Returns the total weight. */
static float set_chances(const Child *children, int32_t count, float *chances) {
    float weight = 0, lead = 0, appeal = 0;
    for (int32_t index = 0; index < count; index++) {
        weight += children[index].weight;
        lead += children[index].weight * children[index].lead;
    }
    for (int32_t index = 0; index < count; index++) {
        const float factor = 1 + children[index].lead * (0.4F * weight / lead);
        chances[index] = children[index].weight * (factor * factor) * (factor * factor);
        appeal += chances[index];
    }
    for (int32_t index = 0; index < count; index++) {
        const float share = chances[index] * ((BATCH_NODES - 1) / appeal);
        chances[index] = count <= BATCH_NODES || children[index].is_guide || share > 1 ? 1 : share;
    }
    return weight;
}

/* Picks a child whenever the running sum of the chances passes a whole number. The weights come in
 * the order in which descend() takes children: the last parent first. */
static void pick_children(const Child *children, const float *chances, int32_t count,
                          float *weights, uint64_t *random) {
    float credit = (float)random_between(random, 0, 999) / 1000;
    for (int32_t end = count, first = count, picked = 0; end > 0; end = first) {
        while (first > 0 && children[first - 1].parent == children[end - 1].parent) {
            first--;
        }
        for (int32_t index = first; index < end && picked < BATCH_NODES; index++) {
            credit += chances[index];
            if (credit >= 1) {
                credit--;
                children[index].parent->waiting |= children[index].lane;
                weights[picked++] = children[index].weight / chances[index];
            }
        }
    }
}

ALWAYS_INLINE double sample_paths(LaneKind kind, Tree *tree, Sampling *sampling) {
    Level *level = level_at(tree, 0);
    plant_root(kind, level, 0, tree->zeros, tree->matrix->columns);
    const int32_t unflipped_row = level->block.first_row + level->block.rows - 1;
    const uint64_t guide =
        has_bit(sampling->guide, unflipped_row) ? ~sampling->guide : sampling->guide;
    Child children[BATCH_NODES * LANES_16];
    float chances[BATCH_NODES * LANES_16], weights[BATCH_NODES] = {1};
    uint64_t decided = 0;
    double nodes = 1;
    for (int32_t depth = 0; level->count > 0 && depth < tree->quotas.blocks - 1; depth++) {
        decided |= (bit(level->block.rows) - 1) << level->block.first_row;
        const int32_t count = list_children(kind, tree, depth, guide & decided, weights, children);
        sampling->spent += level->count + count / 4.0;
        nodes += set_chances(children, count, chances);
        pick_children(children, chances, count, weights, &sampling->random);
        drop_dead_ends(level);
        Level *const below = level_at(tree, depth + 1);
        below->room = BATCH_NODES;
        descend(kind, level, below, tree->matrix->columns);
        level = below;
    }
    return nodes;
}

double estimate_nodes(Tree *tree, Sampling *sampling) {
    return WITH_CONSTANT_KIND(sample_paths, tree->quotas.kind, tree, sampling);
}
