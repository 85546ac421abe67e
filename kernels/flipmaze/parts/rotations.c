/* Pruning by the cycle lemma: a winning mask earns its norm at no less than the average pace, if
 * one starts reading its rows at the right place.
 *
 * Cut the rows into blocks, and give block b a quota q_b, where the quotas add up to the needed
 * norm. Take a mask that reaches that norm, with y the signs of its column sums, and let g_b be
 * y . (block b's signed sum). The g_b add up to the norm, so the g_b - q_b have a non-negative
 * total; starting just after their lowest running sum and going round, no running sum is negative.
 * A prefix's own norm is at least its sum of g_b. Hence in that rotation every prefix's norm meets
 * its quotas. So search each rotation depth-first, one block per level and one child per lane, and
 * drop each prefix that falls short. Quotas only rise with the needed norm, so earlier pruning
 * stays valid as the best score improves.
 *
 * Any quotas are exact. Ours are each block's own best norm, less a share of the slack. */
#include "kernels/flipmaze/parts/rotations.h"

#include "kernels/masks/lane_tables.h"

#include <math.h>

enum { FULL_WEIGHT = 64, MANY_ROWS = 40, NODE_OPERATIONS = 24 /* beside its columns */ };

typedef struct {
    const SignMatrix *matrix;
    int32_t count; /* of blocks */
    int32_t first_row[MAX_SIGN_ROWS + 1];
    int64_t best_norm[MAX_SIGN_ROWS], total_best;
    int64_t weight[MAX_SIGN_ROWS], total_weight; /* shares of the slack */
    RowBlock blocks[MAX_SIGN_ROWS];
    Vec totals[MAX_SIGN_ROWS];   /* for each block and setting, the sum of its entries */
    Vec *sums;                   /* negated; one row of slots per level */
    int64_t expansions, allowed; /* so far */
    double affordable;           /* expansions in all */
    double covered;              /* the share of the search that is done */
} Tree;

static int64_t best_block_norm(const SignMatrix *matrix, int32_t first, int32_t last,
                               int64_t *restrict sums) {
    const int32_t columns = matrix->columns;
    signed_sums(matrix, first, last, 0, sums);
    int64_t best = norm_of(sums, columns);
    for (uint64_t count = 1, mask = 0; count < bit(last - first - 1); count++) {
        const int64_t *const entries = sign_row(matrix, first + lowest_bit(count));
        mask ^= bit(lowest_bit(count));
        const int64_t flip = -(int64_t)has_bit(mask, lowest_bit(count));
        int64_t norm = 0;
        for (int32_t column = 0; column < columns; column++) {
            sums[column] += 2 * ((entries[column] ^ flip) - flip);
            norm += abs64(sums[column]);
        }
        best = max64(best, norm);
    }
    return best;
}

/* Cuts the rows into even blocks for this kind of lane. False if a norm could overflow it. */
static bool cut_blocks(Tree *tree, LaneKind kind, int64_t *scratch) {
    const SignMatrix *const matrix = tree->matrix;
    if (largest_column_sum(matrix) > lane_limit(kind)) {
        return false;
    }
    tree->count = (matrix->rows + lane_bits(kind) - 1) / lane_bits(kind);
    tree->total_best = 0;
    for (int32_t block = 0; block < tree->count; block++) {
        tree->first_row[block + 1] = (block + 1) * matrix->rows / tree->count;
        tree->best_norm[block] =
            best_block_norm(matrix, tree->first_row[block], tree->first_row[block + 1], scratch);
        tree->total_best += tree->best_norm[block];
    }
    return tree->total_best <= 2 * lane_limit(kind);
}

/* A block's share follows its best norm up to the median, so that an outlier, which is earned in
 * full or not at all, does not soak up the slack. */
static void share_slack(Tree *tree) {
    int64_t median = 1;
    for (int32_t block = 0; block < tree->count; block++) {
        int32_t smaller = 0;
        for (int32_t other = 0; other < tree->count; other++) {
            smaller += tree->best_norm[other] < tree->best_norm[block];
        }
        median = smaller <= tree->count / 2 ? max64(median, tree->best_norm[block]) : median;
    }
    for (int32_t block = 0; block < tree->count; block++) {
        tree->weight[block] = 1 + FULL_WEIGHT * min64(tree->best_norm[block], median) / median;
        tree->total_weight += tree->weight[block];
    }
}

/* Norms are biased down by the lane's limit, so that they compare as signed numbers. Rounding the
 * slack up only lowers a quota. False if no mask can reach the needed norm. */
ALWAYS_INLINE bool set_quotas(LaneKind kind, const Tree *tree, int32_t rotation, int64_t needed,
                              Vec *quotas) {
    const int64_t slack = tree->total_best - max64(needed, 0);
    int64_t best = 0, weight = 0;
    for (int32_t level = 0; slack >= 0 && level < tree->count; level++) {
        best += tree->best_norm[(rotation + level) % tree->count];
        weight += tree->weight[(rotation + level) % tree->count];
        const int64_t quota = best - (slack * weight + tree->total_weight - 1) / tree->total_weight;
        quotas[level] = lane_splat(kind, max64(quota, 0) - lane_limit(kind));
    }
    return slack >= 0;
}

/* With q the negated sum so far, |a - q| = 2 max(a, q) - a - q, so a column costs two operations.
 * `linear` is the sum of every a and q, and the bias. Wrapping on the way is harmless. */
ALWAYS_INLINE Vec child_norms(LaneKind kind, const RowBlock *block, const Vec *sums,
                              int32_t columns, Vec linear) {
    Vec even = {0}, odd = {0};
#pragma GCC unroll 4
    for (int32_t column = 0; column + 1 < columns; column += 2) {
        even =
            lane_add(kind, even,
                     lane_max(kind, block->by_column[column], slot_broadcast(kind, sums, column)));
        odd = lane_add(
            kind, odd,
            lane_max(kind, block->by_column[column + 1], slot_broadcast(kind, sums, column + 1)));
    }
    if (columns % 2) {
        even = lane_add(
            kind, even,
            lane_max(kind, block->by_column[columns - 1], slot_broadcast(kind, sums, columns - 1)));
    }
    const Vec maxima = lane_add(kind, even, odd);
    return lane_sub(kind, lane_add(kind, maxima, maxima), linear);
}

/* A task is a rotation and one lane for each of its first `task_levels` levels. */
// NOLINTBEGIN(clang-analyzer-core.*): it cannot see that every tree has a block
ALWAYS_INLINE bool search_task(LaneKind kind, Tree *tree, int64_t task, int32_t task_levels,
                               Filter *filter) {
    const int32_t columns = tree->matrix->columns, stride = slot_vectors(kind, columns);
    const int32_t rotation = (int32_t)(task % tree->count), last = tree->count - 1;
    const RowBlock *blocks[MAX_SIGN_ROWS];
    uint64_t allowed[MAX_SIGN_ROWS], masks[MAX_SIGN_ROWS], waiting[MAX_SIGN_ROWS];
    int64_t lanes = task / tree->count;
    double share = 1.0 / tree->count;
    for (int32_t level = 0; level <= last; level++, lanes /= lane_count(kind)) {
        blocks[level] = &tree->blocks[(rotation + level) % tree->count];
        /* A mask and its complement are alike, so the first block's last row stays unflipped. */
        const int32_t children = (1 << blocks[level]->rows) >> (level == 0);
        allowed[level] = bit(children) - 1;
        if (level < task_levels) {
            allowed[level] &= bit((int32_t)(lanes % lane_count(kind)));
            share /= children;
        }
        if (!allowed[level]) {
            return true;
        }
    }
    /* Tasks are uneven, and the first prune least, so the search may run ahead of its budget. */
    tree->covered += share;
    tree->allowed = (int64_t)(tree->affordable * fmin(1, 1.25 * tree->covered + 1.0 / 32));
    Vec quotas[MAX_SIGN_ROWS];
    if (!set_quotas(kind, tree, rotation, filter->needed(filter), quotas)) {
        return true;
    }
    masks[0] = 0;
    int64_t linear[MAX_SIGN_ROWS];
    linear[0] = lane_limit(kind);
    for (int32_t level = 0;; level++) {
        Vec *sums = tree->sums + level * stride;
        const Vec norms = child_norms(kind, blocks[level], sums, columns,
                                      lane_add(kind, tree->totals[blocks[level] - tree->blocks],
                                               lane_splat(kind, linear[level])));
        uint64_t kept = lanes_at_least(kind, norms, quotas[level]) & allowed[level];
        if (++tree->expansions > tree->allowed) {
            return false;
        }
        while (level == last && kept) {
            const Vec leaves = norms;
            const int32_t lane = lowest_bit(kept);
            const uint64_t mask = masks[level] | (uint64_t)lane << blocks[level]->first_row;
            if (!filter->inspect(filter, with_last_row_unflipped(tree->matrix, mask),
                                 lane_get(kind, &leaves, lane) + lane_limit(kind))) {
                return false;
            }
            if (!set_quotas(kind, tree, rotation, filter->needed(filter), quotas)) {
                return true;
            }
            kept &= (kept - 1) & lanes_at_least(kind, norms, quotas[level]);
        }
        waiting[level] = kept;
        for (; !waiting[level]; sums -= stride) {
            if (--level < 0) {
                return true;
            }
        }
        const int32_t lane = lowest_bit(waiting[level]);
        waiting[level] &= waiting[level] - 1;
        masks[level + 1] = masks[level] | (uint64_t)lane << blocks[level]->first_row;
        linear[level + 1] =
            linear[level] - lane_get(kind, &tree->totals[blocks[level] - tree->blocks], lane);
        slots_sub(kind, sums + stride, sums, blocks[level]->by_lane + lane * stride, stride);
    }
}
// NOLINTEND(clang-analyzer-core.*)

ALWAYS_INLINE Outcome search_tree(LaneKind kind, Tree *tree, int64_t *scratch, Search *search,
                                  Filter *filter, Budget *budget) {
    const SignMatrix *const matrix = tree->matrix;
    const int32_t stride = slot_vectors(kind, matrix->columns);
    const int64_t block_vectors = row_block_vectors(kind, matrix->columns);
    Vec *const storage = allocate(tree->count * (block_vectors + stride), sizeof(Vec));
    if (!storage) {
        return OUT_OF_MEMORY;
    }
    for (int32_t block = 0; block < tree->count; block++) {
        const int32_t first = tree->first_row[block], rows = tree->first_row[block + 1] - first;
        tree->blocks[block] =
            row_block(kind, matrix, first, rows, storage + block * block_vectors, scratch);
        tree->totals[block] = block_totals(kind, &tree->blocks[block], matrix->columns);
    }
    tree->sums = storage + tree->count * block_vectors;
    memset(tree->sums, 0, (size_t)stride * sizeof(Vec));

    const double node_cost = 2 * matrix->columns + NODE_OPERATIONS;
    tree->affordable = budget->limit / node_cost;
    const int32_t task_bits = matrix->rows < MANY_ROWS ? 5 : 10;
    const int32_t task_levels = min32(task_bits / lane_bits(kind), tree->count - 1);
    const int64_t tasks = (int64_t)tree->count << (task_levels * lane_bits(kind));
    for (int64_t task; search_claim(search, tasks, &task);) {
        if (!search_task(kind, tree, task, task_levels, filter)) {
            break;
        }
    }
    budget->spent = (double)tree->expansions * node_cost;
    budget->exceeded = tree->expansions > tree->allowed;
    search_count_vector_operations(search, tree->expansions * 2 * matrix->columns);
    free(storage);
    return SOLVED;
}

Outcome rotation_search(const SignMatrix *matrix, Search *search, Filter *filter, Budget *budget) {
    int64_t *const scratch = allocate(matrix->columns, sizeof *scratch);
    if (!scratch) {
        return OUT_OF_MEMORY;
    }
    Tree tree = {.matrix = matrix};
    LaneKind kind = LANE_16;
    while (!cut_blocks(&tree, kind, scratch)) { /* wide lanes hold every valid input */
        kind++;
    }
    share_slack(&tree);
    const Outcome outcome =
        WITH_CONSTANT_KIND(search_tree, kind, &tree, scratch, search, filter, budget);
    free(scratch);
    return outcome;
}
