/* The part that all rows share.
 *
 * Give each row a whole number a_i, its multiple. A column is then ratio * a, plus a residue. Under
 * signs x, its signed sum is ratio * (a . x), plus the residue's signed sum. So once the total a .
 * x is fixed, only the residues are left to search, and on a typed grid they are often tiny or
 * mostly 0.
 *
 * There may be two such parts, each with its own multiples, ratios and total. In the grid 10 i + j,
 * the multiples are 1 for the first part and i for the second, and no residue is left.
 *
 * That identity holds for any multiples and any ratios. So the choices below can only cost time. */
#pragma once

#include "kernels/rectangle/parts/multiples.h"

typedef struct {
    int32_t side;
    uint8_t source_row[RECTANGLE_MAX_SIDE]; /* rows are to be decided from the last to the first */
    Column multiples[PARTS];
    PerPart range; /* the largest that each total can be: at most 2^14 */
    /* Columns 2k and 2k + 1 have similar residues. Some are negated, which changes no norm. An odd
     * side gets one more column, of zeros. */
    Column columns[RECTANGLE_MAX_SIDE];
    PerPart ratios[RECTANGLE_MAX_SIDE]; /* of each of those columns */
    Column residues[RECTANGLE_MAX_SIDE];
    int64_t residue_norms[RECTANGLE_MAX_SIDE];
    Column sum; /* of all columns, each with the sign of its first ratio */
} SharedPart;

/* The multiples are either fitted to the grid, or plain: 1 for every row, with no second part. */
void find_shared_part(const Instance *instance, bool is_plain, SharedPart *shared);

static inline bool has_plain_multiples(const SharedPart *shared) {
    return sum_of(shared->multiples[0].at, shared->side) == shared->side &&
           product_of(shared->multiples, shared->multiples, shared->side) == shared->side &&
           shared->range.at[1] == 0;
}

/* What the shared part adds to a column's signed sum, in every mask that has these totals. */
static inline int64_t offset_of(const SharedPart *shared, int32_t column, PerPart totals) {
    const PerPart ratios = shared->ratios[column];
    return ratios.at[0] * totals.at[0] + ratios.at[1] * totals.at[1];
}

/* No mask with these totals has a smaller norm, even if all residues work against the offsets. */
int64_t floor_of_totals(const SharedPart *shared, PerPart totals);

/* The number of ways to fix the totals. The values of each total all have one parity. */
static inline int32_t count_totals(const SharedPart *shared) {
    return (int32_t)((shared->range.at[0] + 1) * (shared->range.at[1] + 1));
}

/* Small totals come first, as they cancel the shared part best. Each index gives other totals. */
PerPart nth_totals(const SharedPart *shared, int64_t index);

/* About how many of the totals from this index on are still open, to judge by a sample. */
int32_t count_open_totals(const SharedPart *shared, int64_t index,
                          bool (*is_open)(const void *search, PerPart totals), const void *search);
