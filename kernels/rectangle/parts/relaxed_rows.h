/* The matrix that the relaxation's steps work on, in place of the grid. Its norm under any mask
 * that is searched is the grid's, or else bounds it as relaxed.h explains. */
#pragma once

#include "kernels/rectangle/parts/directions.h"
#include "kernels/rectangle/parts/shared_part.h"

typedef struct {
    int32_t rows, columns;
    Square entries;
    Row paces;       /* for each column: its weight's step, as a share of the usual one */
    Square products; /* the dot product of each pair of rows, with each column at its pace */
    double length;   /* a typical row's, squared */
    double error;    /* a limit on the total of the entries' rounding errors */

    bool is_mixed;
    Square mix;
    Row ratios[PARTS]; /* what a total of 1 adds to each column's sum */
} RelaxedRows;

/* The grid itself, with any large directions shrunk. `rows` must start as zeros, here and below. */
void relax_grid(const SignMatrix *matrix, RelaxedRows *rows);

/* The residues, for a search of the masks with given totals. Each part adds a column that holds
 * penalty * a, with the ratio -penalty. Its sum is penalty * (a . x - total), which is 0 for just
 * those masks. So it changes none of their norms, but holds the relaxation to the total. */
void relax_residues(const SharedPart *shared, RelaxedRows *rows);
