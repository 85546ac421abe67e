/* The steps that relaxed.h describes. */
#include "kernels/rectangle/parts/relaxed.h"

#include <math.h>

/* On random grids of 36 to 48 rows, these gave the least time on Zen 4. A node stops early once its
 * relaxed norm is below hopeless_share of the needed one, since no bound will then drop it. */
enum { MOST_STEPS = 8 };
static const float hopeless_share = 1.04F;

/* Two sums for each vector hide the latency of an addition. A row past the last has weight 0. */
ALWAYS_INLINE void combine_part(VecF32 *result, Lines lines, const float *weights, int32_t count,
                                int32_t first, int32_t width) {
    VecF32 even[4] = {0}, odd[4] = {0};
    for (int32_t line = 0; line < count; line += 2) {
        for (int32_t vector = 0; vector < width; vector++) {
            even[vector] += line_at(lines, line)[first + vector] * weights[line];
            odd[vector] += line_at(lines, line + 1)[first + vector] * weights[line + 1];
        }
    }
    for (int32_t vector = 0; vector < width; vector++) {
        result[first + vector] = even[vector] + odd[vector];
    }
}

/* result = the weighted sum of `count` lines: a matrix times a vector. */
ALWAYS_INLINE void combine(Line *result, Lines lines, const Line *weights, int32_t count,
                           int32_t vectors) {
    int32_t first = 0;
    for (; first + 4 <= vectors; first += 4) {
        combine_part(result->vectors, lines, weights->at, count, first, 4);
    }
    if (vectors - first == 3) {
        combine_part(result->vectors, lines, weights->at, count, first, 3);
    } else if (vectors - first == 2) {
        combine_part(result->vectors, lines, weights->at, count, first, 2);
    } else if (vectors - first == 1) {
        combine_part(result->vectors, lines, weights->at, count, first, 1);
    }
}

/* All ones in the lanes of this vector that lie below `count`. */
ALWAYS_INLINE VecI32 lanes_below(int32_t vector, int32_t count) {
    static const int32_t counting[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return (VecI32)vec_load(counting) < count - vector * LANES_32;
}

/* The columns of M are no longer than 1, so the floats are off by less than the amount added. */
static double stretch_of(const Relaxed *relaxed, const Line *weights) {
    Line mixed;
    combine(&mixed, relaxed->mix, weights, relaxed->side, vectors_for(relaxed->side));
    float largest = 0;
    for (int32_t column = 0; column < relaxed->side; column++) {
        largest = fabsf(mixed.at[column]) > largest ? fabsf(mixed.at[column]) : largest;
    }
    return largest + 0x1p-11;
}

void relaxed_root(const Relaxed *relaxed, PerPart totals, RelaxedNode *root) {
    *root = (RelaxedNode){.error = relaxed->error};
    for (int32_t part = 0; part < PARTS; part++) {
        root->error += relaxed->error_of_total[part] * (double)abs64(totals.at[part]);
        for (int32_t vector = 0; vector < vectors_for(relaxed->width); vector++) {
            root->decided.vectors[vector] +=
                relaxed->ratios[part].vectors[vector] * (float)totals.at[part];
        }
    }
    root->sums = root->decided;
}

Signs relaxed_bound(const Relaxed *relaxed, RelaxedNode *node, int32_t free_rows, int64_t needed,
                    int64_t *steps) {
    const int32_t across = vectors_for(relaxed->width), down = vectors_for(free_rows);
    const double limit = (double)needed + node->error;
    Line moved, slopes;
    for (int32_t step = 1;; step++) {
        ++*steps;
        combine(&moved, relaxed->rows, &node->signs, free_rows, across);
        VecF32 norm = {0}, bound = {0};
        for (int32_t vector = 0; vector < across; vector++) {
            const VecF32 sums = node->decided.vectors[vector] + moved.vectors[vector];
            const VecF32 weights = vec_clamp_to_one(node->weights.vectors[vector] +
                                                    (sums + sums - node->sums.vectors[vector]) *
                                                        relaxed->weight_steps.vectors[vector]);
            node->weights.vectors[vector] = weights;
            node->sums.vectors[vector] = sums;
            norm += vec_magnitude(sums);
            bound += weights * node->decided.vectors[vector];
        }
        combine(&slopes, relaxed->columns, &node->weights, relaxed->width, down);
        for (int32_t vector = 0; vector < down; vector++) {
            slopes.vectors[vector] =
                (VecF32)((VecI32)slopes.vectors[vector] & lanes_below(vector, free_rows));
            bound -= vec_magnitude(slopes.vectors[vector]);
        }
        const double slope = slopes.at[free_rows - 1];
        double gap = limit - vec_total(bound);
        if (relaxed->is_mixed && 2 * fabs(slope) > gap) {
            gap += (double)needed * (stretch_of(relaxed, &node->weights) - 1);
        }
        if (gap < 0) {
            return NEITHER;
        }

        for (int32_t vector = 0; vector < down; vector++) {
            const VecF32 signs = node->signs.vectors[vector];
            const VecF32 wanted =
                node->excess.vectors[vector] + signs + signs - node->old_signs.vectors[vector];
            node->excess.vectors[vector] = wanted - vec_clamp_to_one(wanted);
            node->old_signs.vectors[vector] = signs;
            slopes.vectors[vector] += node->excess.vectors[vector] * relaxed->stiffness;
        }
        combine(&moved, relaxed->steps[free_rows], &slopes, free_rows, down);
        for (int32_t vector = 0; vector < down; vector++) {
            node->signs.vectors[vector] -= moved.vectors[vector];
        }
        if (2 * fabs(slope) > gap) {
            return slope > 0 ? ONLY_MINUS : ONLY_PLUS;
        }
        if (step == MOST_STEPS || vec_total(norm) < hopeless_share * limit) {
            return EITHER;
        }
    }
}

/* The other signs move so as to make up for the jump of this one, as far as they can. */
void relaxed_descend(const Relaxed *relaxed, const RelaxedNode *node, int32_t free_rows, float sign,
                     RelaxedNode *child) {
    const int32_t row = free_rows - 1;
    const VecF32 *const response = line_at(relaxed->steps[free_rows], row);
    const float jump =
        (sign - node->signs.at[row]) / *entry_at(relaxed->steps[free_rows], row, row);
    child->error = node->error;
    for (int32_t vector = 0; vector < vectors_for(relaxed->width); vector++) {
        child->decided.vectors[vector] =
            node->decided.vectors[vector] + line_at(relaxed->rows, row)[vector] * sign;
        child->weights.vectors[vector] = node->weights.vectors[vector];
        child->sums.vectors[vector] = node->sums.vectors[vector];
    }
    for (int32_t vector = 0; vector < vectors_for(free_rows); vector++) {
        const VecF32 signs = node->signs.vectors[vector] + response[vector] * jump;
        child->signs.vectors[vector] = (VecF32)((VecI32)signs & lanes_below(vector, row));
        child->old_signs.vectors[vector] = node->old_signs.vectors[vector];
        child->excess.vectors[vector] = node->excess.vectors[vector];
    }
}
