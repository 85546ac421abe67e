/* A 16-bit copy of a game, and the filter that rechecks its survivors exactly.
 *
 * Each entry is unit * coarse + residue. By the triangle inequality, every mask's exact norm is at
 * least unit * (coarse norm) - error, where `error` adds up the residues' magnitudes. So a mask
 * whose coarse norm exceeds (needed + error) / unit cannot win. The error is measured in integers,
 * and so holds however the entries were rounded. */
#pragma once

#include "kernels/rectangle/parts/game.h"

#define coarse_open PER_ISA(rectangle_coarse_open)

typedef struct {
    Filter filter; /* takes coarse norms, and gives up when rechecks_left runs out */
    Game *game;
    SignMatrix matrix;
    int64_t unit, error;
    int64_t longest_line; /* no row's or column's magnitudes add up to more */
    int64_t rechecks_left;
} Coarse;

/* Scales the game until its entries' magnitudes add up to at most `total_limit` overall, and at
 * most `line_limit` in any row or column. False when memory runs out. */
bool coarse_open(Coarse *coarse, Game *game, int64_t total_limit, int64_t line_limit);

/* Allows as many more rechecks as cost about a tenth of scanning this many masks in exact lanes. */
static inline void coarse_allow(Coarse *coarse, uint64_t masks) {
    coarse->rechecks_left += (int64_t)(masks / 1024);
}

static inline void coarse_close(Coarse *coarse) {
    free(coarse->matrix.entries);
}
