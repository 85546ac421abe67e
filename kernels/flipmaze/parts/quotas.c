#include "kernels/flipmaze/parts/quotas.h"

enum { FULL_WEIGHT = 256 }; /* so that any slack times the total weight fits 62 bits */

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

/* Cuts the rows into even blocks for the kind of lane. False if a norm could overflow it. */
static bool cut_blocks(Quotas *quotas, const SignMatrix *matrix, int64_t *scratch) {
    const LaneKind kind = quotas->kind;
    if (largest_column_sum(matrix) > lane_limit(kind)) {
        return false;
    }
    quotas->blocks = (matrix->rows + lane_bits(kind) - 1) / lane_bits(kind);
    quotas->total_best = 0;
    for (int32_t block = 0; block < quotas->blocks; block++) {
        quotas->first_row[block + 1] = (block + 1) * matrix->rows / quotas->blocks;
        quotas->best_norm[block] = best_block_norm(matrix, quotas->first_row[block],
                                                   quotas->first_row[block + 1], scratch);
        quotas->total_best += quotas->best_norm[block];
    }
    return quotas->total_best <= 2 * lane_limit(kind);
}

/* A block's share follows its best norm up to twice the median, so that an outlier, which is earned
 * in full or not at all, does not soak up the slack. */
static void share_slack(Quotas *quotas) {
    int64_t median = 1;
    for (int32_t block = 0; block < quotas->blocks; block++) {
        int32_t smaller = 0;
        for (int32_t other = 0; other < quotas->blocks; other++) {
            smaller += quotas->best_norm[other] < quotas->best_norm[block];
        }
        median = smaller <= quotas->blocks / 2 ? max64(median, quotas->best_norm[block]) : median;
    }
    for (int32_t block = 0; block < quotas->blocks; block++) {
        quotas->weight[block] =
            1 + FULL_WEIGHT * min64(quotas->best_norm[block], 2 * median) / (2 * median);
        quotas->total_weight += quotas->weight[block];
    }
}

void quotas_open(Quotas *quotas, const SignMatrix *matrix, int64_t *scratch) {
    *quotas = (Quotas){.kind = LANE_16};
    while (!cut_blocks(quotas, matrix, scratch)) { /* wide lanes hold every valid input */
        quotas->kind++;
    }
    share_slack(quotas);
}

/* Rounding the slack up only lowers a quota, and so does keeping it within a lane's range. */
bool prefix_quotas(const Quotas *quotas, int32_t rotation, int64_t needed, int64_t *least) {
    const int64_t slack = quotas->total_best - max64(needed, 0), whole = quotas->total_weight;
    const int64_t *const shifts = quotas->shifts.before_block;
    int64_t best = 0, weight = 0;
    for (int32_t level = 0; slack >= 0 && level < quotas->blocks; level++) {
        best += quotas->best_norm[(rotation + level) % quotas->blocks];
        weight += quotas->weight[(rotation + level) % quotas->blocks];
        const int64_t shift = shifts[(rotation + level + 1) % quotas->blocks] - shifts[rotation];
        least[level] =
            clamp64(best + shift - (slack * weight + whole - 1) / whole, 0, quotas->total_best);
    }
    return slack >= 0;
}
