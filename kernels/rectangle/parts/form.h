/* A quadratic form in the rows' signs x that is never above the norm.
 *
 * For u = 1, 0 or -1, |sum| >= u * sum. Fix each total t of shared_part.h, so that a column's sum
 * is ratio * t plus its signed residues. Its expected sum is ratio * t plus what the smaller
 * residues add on average. If one residue stands out, and is larger than that, u is the sign that
 * this residue gets from its row. Otherwise u is the sign of the expected sum, or 0. Adding up
 * u * sum over the columns gives the form. It equals the norm wherever each u is right.
 *
 * The masks that count have a . x = t. So the form may gain any multiple of a . x - t, even one
 * that depends on x. And it may lose any square. Both are used to make its terms small, since a
 * search can then bound it more tightly. */
#pragma once

#include "kernels/rectangle/parts/shared_part.h"

/* The form counts in these parts of 1, so that a mean of small values need not be rounded away. */
enum { FORM_UNITS = 8 };

typedef struct {
    const SharedPart *shared;
    PerPart ranges[RECTANGLE_MAX_SIDE + 1]; /* the total size of the first n rows' multiples */
    int32_t heavy_rows[RECTANGLE_MAX_SIDE]; /* where each column's largest residue is */
    /* What its other residues add on average, for each unit of the first total. A ratio is a whole
     * number, and so may leave up to 1/2. */
    double drifts[RECTANGLE_MAX_SIDE];

    /* The form is `constant`, plus fields[i] * x_i, plus couplings[i][k] * x_i * x_k for k < i. */
    int64_t constant, fields[RECTANGLE_MAX_SIDE];
    int64_t couplings[RECTANGLE_MAX_SIDE][RECTANGLE_MAX_SIDE];
    int64_t
        reach[RECTANGLE_MAX_SIDE + 1]; /* the total size of the couplings among the first n rows */
    Column moved[PARTS];               /* (moved . x) * (a . x) was taken out of the couplings */
    int64_t moved_constant;
    uint64_t heavy_columns; /* those that the couplings come from */
} Form;

/* The form must start as zeros. */
void form_open(Form *form, const SharedPart *shared);

/* Makes it the form for these totals. Returns whether the couplings have changed. */
bool form_set_totals(Form *form, PerPart totals);

/* No mask with the latest totals has a lower value, even if every term works against it. */
static inline int64_t form_floor(const Form *form) {
    const int32_t side = form->shared->side;
    return form->constant - norm_of(form->fields, side) - form->reach[side];
}

/* What is known where some rows are still free. */
typedef struct {
    int64_t value;                      /* of the form's terms in the decided rows alone */
    PerPart wanted;                     /* what the free rows' signed multiples must add up to */
    int64_t fields[RECTANGLE_MAX_SIDE]; /* what each free row's sign is multiplied by */
} FormNode;

/* Makes nodes[row] from nodes[row + 1], by giving that row its sign. Returns the most that the
 * fields of the rows before it can take off. */
static inline int64_t form_decide(const Form *form, FormNode *nodes, int32_t row, bool flips) {
    const int64_t flip = -(int64_t)flips;
    const FormNode *restrict const parent = &nodes[row + 1];
    FormNode *restrict const node = &nodes[row];
    node->value = parent->value + ((parent->fields[row] ^ flip) - flip);
    for (int32_t part = 0; part < PARTS; part++) {
        node->wanted.at[part] =
            parent->wanted.at[part] - ((form->shared->multiples[part].at[row] ^ flip) - flip);
    }
    int64_t slack = 0;
    for (int32_t other = 0; other < row; other++) {
        node->fields[other] = parent->fields[other] + ((form->couplings[row][other] ^ flip) - flip);
        slack += abs64(node->fields[other]);
    }
    return slack;
}

/* Whether the free rows' multiples are large enough to make up the totals. */
static inline bool form_can_reach(const Form *form, const FormNode *node, int32_t free_rows) {
    return abs64(node->wanted.at[0]) <= form->ranges[free_rows].at[0] &&
           abs64(node->wanted.at[1]) <= form->ranges[free_rows].at[1];
}
