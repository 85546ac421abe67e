/* The linear-programming relaxation of a node, and a few cheap steps towards its optimum.
 *
 * A node has decided its last rows, whose signed sum is p. Rows 0..free-1 are still free. The
 * relaxation lets each free sign x_i be any number from -1 to 1.
 *
 * The bound. Take any weights u with every |u_j| <= 1, and let g_i = (row i) . u. For any signs,
 *     norm = sum |p_j + sum x_i S_ij|  >=  u . p + sum x_i g_i  >=  u . p - sum |g_i|.
 * So every u gives a true bound, and the steps only look for a good one. They are those of the
 * alternating direction method of multipliers (ADMM). Giving row i the sign of g_i raises the
 * bound by 2 |g_i|, which may rule that sign out at once.
 *
 * Large directions. If the rows share a large part, a tiny error in u ruins the bound. So the steps
 * then run on the product S M, where the matrix M shrinks that part. Weights u for S M are the
 * weights M u for S. So the bound holds once it is divided by the largest size in M u, its stretch.
 *
 * Rounding. The floats in u are exact as they stand. In u . p - sum |g_i| + 2 |g_k|, each entry of
 * the matrix, and each ratio times its total, counts at most three times. With W columns, it passes
 * through fewer than 2 W + 19 roundings of 2^-24 each. `error` is more than all of those together,
 * and a node is dropped only beyond it. */
#pragma once

#include "kernels/rectangle/parts/relaxed_rows.h"

#include <math.h>

#define relaxed_open PER_ISA(rectangle_relaxed_open)
#define relaxed_root PER_ISA(rectangle_relaxed_root)
#define relaxed_bound PER_ISA(rectangle_relaxed_bound)
#define relaxed_descend PER_ISA(rectangle_relaxed_descend)

enum { LINE_VECTORS = (MOST_COLUMNS + LANES_32 - 1) / LANES_32 };

_Static_assert(RECTANGLE_MAX_SIDE % 2 == 0 && MOST_COLUMNS % 2 == 0, "lines are combined in pairs");

/* One float for each row, or for each column. The lanes beyond those in use hold 0. */
typedef union {
    VecF32 vectors[LINE_VECTORS];
    float at[LINE_VECTORS * LANES_32];
} Line;

static inline int32_t vectors_for(int32_t lanes) {
    return (lanes + LANES_32 - 1) / LANES_32;
}

/* A matrix whose lines take only the vectors that they need. Their number is made even with a line
 * of zeros. */
typedef struct {
    VecF32 *vectors;
    ptrdiff_t stride;
} Lines;

static inline VecF32 *line_at(Lines lines, int32_t line) {
    return lines.vectors + line * lines.stride;
}

static inline float *entry_at(Lines lines, int32_t line, int32_t index) {
    return (float *)line_at(lines, line) + index;
}

/* A child starts from its parent's values, which are nearly right for it too. */
typedef struct {
    Line decided;       /* p */
    Line weights, sums; /* u, and the column sums at the latest step */
    Line signs, old_signs,
        excess;   /* x, x a step ago, and the multiplier that holds x within -1..1 */
    double error; /* of its bound, at most */
} RelaxedNode;

typedef struct {
    int32_t side, width;                    /* its rows and its columns */
    uint8_t source_row[RECTANGLE_MAX_SIDE]; /* rows are decided from the last to the first */
    double error;
    double error_of_total[PARTS]; /* for each unit of its size */
    Line ratios[PARTS];
    bool is_mixed;
    Lines mix; /* the columns of M */
    Line weight_steps;
    float stiffness;
    Lines rows, columns;
    /* For each number of free rows, the matrix that turns their slopes into a step of the signs. */
    Lines steps[RECTANGLE_MAX_SIDE + 1];
    VecF32 storage[];
} Relaxed;

/* NULL when memory runs out. Release with free(). */
Relaxed *relaxed_open(const RelaxedRows *rows);

/* Makes the node in which no row is decided, and p is what the shared part adds for these totals.
 */
void relaxed_root(const Relaxed *relaxed, PerPart totals, RelaxedNode *root);

/* The steps for a first dive: a hundredth of those that a random grid takes. */
static inline int64_t relaxed_dive_steps(int32_t side) {
    return (int64_t)(exp2(0.42 * side + 3) / 100);
}

/* The work of one step, as method.h counts it. A step mostly waits for the one before, so vectors
 * of more than eight lanes gain next to nothing. */
static inline int64_t relaxed_step_work(const Relaxed *relaxed) {
    return 35 + 2 * relaxed->side * relaxed->width / min32(LANES_32, 8) / 5;
}

/* Which signs of row free-1 may still lead to a norm of `needed` or less. */
typedef enum { NEITHER, ONLY_PLUS, ONLY_MINUS, EITHER = ONLY_PLUS | ONLY_MINUS } Signs;

/* Takes some steps, and adds their number to *steps. Needs a free row. */
Signs relaxed_bound(const Relaxed *relaxed, RelaxedNode *node, int32_t free_rows, int64_t needed,
                    int64_t *steps);
/* Makes the child in which row free-1 has this sign. */
void relaxed_descend(const Relaxed *relaxed, const RelaxedNode *node, int32_t free_rows, float sign,
                     RelaxedNode *child);
