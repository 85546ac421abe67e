/* Pruning by the cycle lemma: a winning mask earns its norm at no less than the average pace, if
 * one starts reading its rows at the right place.
 *
 * Cut the rows into blocks, and give block b a quota q_b, where the quotas add up to the needed
 * norm. Take a mask that reaches that norm, with y the signs of its column sums, and let g_b be
 * y . (block b's signed sum). The g_b add up to the norm, so the g_b - q_b have a non-negative
 * total; starting just after their lowest running sum and going round, no running sum is negative.
 * A prefix's own norm is at least its sum of g_b. Hence in that rotation every prefix's norm meets
 * its quotas. Quotas only rise with the needed norm, so earlier pruning stays valid as the best
 * score improves.
 *
 * Any quotas are exact. Ours are each block's own best norm, less a share of the slack. Shifts then
 * move quota between neighbours, and leave the total as it is. */
#pragma once

#include "kernels/masks/sign_matrix.h"
#include "kernels/vector/lanes.h"

#define quotas_open PER_ISA(flipmaze_quotas_open)
#define prefix_quotas PER_ISA(flipmaze_prefix_quotas)

/* For each block, the quota that it hands to the block before it. */
typedef struct {
    int64_t before_block[MAX_SIGN_ROWS];
} Shifts;

typedef struct {
    LaneKind kind;  /* the narrowest in which no norm passes twice the lane's limit */
    int32_t blocks; /* each of at most lane_bits(kind) rows */
    int32_t first_row[MAX_SIGN_ROWS + 1];
    int64_t best_norm[MAX_SIGN_ROWS], total_best;
    int64_t weight[MAX_SIGN_ROWS], total_weight; /* shares of the slack */
    Shifts shifts;
} Quotas;

/* `scratch` has room for one row of the matrix. */
void quotas_open(Quotas *quotas, const SignMatrix *matrix, int64_t *scratch);

/* least[i] = the norm asked of the i + 1 blocks from block `rotation` on. False if no mask can
 * reach the needed norm. */
bool prefix_quotas(const Quotas *quotas, int32_t rotation, int64_t needed, int64_t *least);
