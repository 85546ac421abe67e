/* A maze in which one cell stands out in each column from a nearly even background, as on a heavy
 * diagonal. Where the background has the other sign, it lifts the norm of most prefixes, and the
 * tree would drop next to nothing.
 *
 * Let x be the rows' signs. Fix their total t, and give the maze's last row the sign 1. A column's
 * background then adds the known amount background * t, which goes into that last row. What is left
 * are the heavy entry, that offset, and small residues.
 *
 * Say that the larger of the heavy entry and the offset is in row p, the leader, and is no smaller
 * than the residues together. Let u be the sign that it has under x, which is x_p or -x_p. Then
 *     |sum| <= u * sum + 2 * shortfall,
 * where the shortfall is how far the residues could push u * sum below 0. That can only happen for
 * the sign of the heavy row at which it opposes the offset. Over all columns with a leader, the
 * right sides add up to a quadratic form, constant + the sum over i < k of W_ik x_i x_k.
 *
 * The masks that count have the total t. So the form may gain any multiple of (the sum of x) - t,
 * even one that depends on x. That is used to make the couplings W small.
 *
 * The tree needs a matrix. Give row i a column that holds its couplings, and any d_i on the
 * diagonal. As |sum| >= x_i * sum, the norm of those columns is at least the sum of the d_i, plus
 * twice the form's couplings. The maze's other columns stay as they are. So for every mask with the
 * total t, the new matrix's norm is at least scale * (the maze's norm) + margin. */
#pragma once

#include "kernels/flipmaze/parts/reduced.h"

#define has_heavy_cells PER_ISA(flipmaze_has_heavy_cells)
#define reduce_for_total PER_ISA(flipmaze_reduce_for_total)

/* Whether the heavy cells, and a background of the other sign, each outweigh the residues. */
bool has_heavy_cells(const Instance *instance);

/* A shortfall overrates some masks. An exact form takes no column that has one. */
typedef enum { LOOSE, EXACT } Fit;

/* Fills the matrix, the scale and the margin for the masks that flip this many rows. Returns one of
 * those masks that is likely to be good. */
uint64_t reduce_for_total(Reduced *reduced, int32_t flipped_rows, Fit fit);
