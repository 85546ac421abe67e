#include "kernels/rectangle/parts/column_floors.h"

void floors_descend(const Floors *floors, const FloorNode *node, int32_t free_rows, double sign,
                    FloorNode *child) {
    const int32_t last = floors->vectors - 1;
    const FloorTerms *const above = terms_of(floors, free_rows);
    const FloorTerms *const terms = terms_of(floors, free_rows - 1);
    for (int32_t vector = last - 1; vector <= last; vector++) {
        child->sums[vector] = node->sums[vector] + above[vector].entries * sign;
    }
    const double wanted[PARTS] = {-child->sums[last][0], -child->sums[last][1]};
    VecF64 pairs = node->settled, closed = node->settled, fingerprint = {0};
    child->settled = node->settled;
    for (uint64_t groups = floors->open_groups[free_rows]; groups; groups &= groups - 1) {
        const int32_t first = 3 * lowest_bit(groups);
        VecF64 floor[3];
        for (int32_t index = 0; index < 3; index++) {
            const FloorTerms *const own = &terms[first + index];
            const VecF64 sums = node->sums[first + index] + above[first + index].entries * sign;
            const VecF64 centre = centre_of(own, sums, wanted);
            child->sums[first + index] = sums;
            floor[index] = floor_of(own, centre);
            if (index < 2) {
                closed += (VecF64)((VecI64)floor[index] & (own->reach == 0));
                fingerprint += centre * own->weight;
            }
        }
        pairs += vec_max_double(floor[0] + floor[1], floor[2]);
        if (!has_bit(floors->open_groups[free_rows - 1], lowest_bit(groups))) {
            child->settled += floor[0] + floor[1];
        }
    }
    const double of_pairs = total_of_lanes(pairs);
    const double of_sum =
        floor_of(&terms[last - 1], centre_of(&terms[last - 1], child->sums[last - 1], wanted))[0];
    const VecF64 missed = floor_of(&terms[last], child->sums[last]);
    child->floor = missed[0] + missed[1] >= 1 ? IMPOSSIBLE : of_sum > of_pairs ? of_sum : of_pairs;
    child->closed_norm = total_of_lanes(closed);
    child->fingerprint =
        total_of_lanes(fingerprint) + wanted[0] * 0.7548776662 + wanted[1] * 0.5698402909;
}

/* One vector's signed sums under the first mask, less those under the second, and halved. */
ALWAYS_INLINE VecF64 half_difference(const Floors *floors, int32_t vector, uint64_t first,
                                     uint64_t second) {
    VecF64 difference = {0};
    for (uint64_t rows = first ^ second; rows; rows &= rows - 1) {
        const int32_t row = lowest_bit(rows);
        const VecF64 entries = terms_of(floors, row + 1)[vector].entries;
        difference += (VecF64)((VecU64)entries ^ first >> row << 63);
    }
    return difference;
}

bool floors_have_same_future(const Floors *floors, int32_t free_rows, uint64_t first,
                             uint64_t second, PerPart totals_apart) {
    const VecF64 multiples = half_difference(floors, floors->vectors - 1, first, second);
    VecI64 differs = {0};
    for (uint64_t groups = floors->open_groups[free_rows]; groups; groups &= groups - 1) {
        for (int32_t index = 0; index < 2; index++) {
            const int32_t vector = 3 * lowest_bit(groups) + index;
            differs |= (half_difference(floors, vector, first, second) != 0) &
                       (terms_of(floors, free_rows)[vector].reach != 0);
        }
    }
    return !vec_any(differs) && 2 * multiples[0] == (double)totals_apart.at[0] &&
           2 * multiples[1] == (double)totals_apart.at[1];
}
