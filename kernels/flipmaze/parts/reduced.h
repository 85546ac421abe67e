/* A maze as the tree searches it: without its inert rows, those whose faces are equal. They would
 * double the search each, and are merged into the unflipped last row. With k = 0 that row is inert
 * too, and a mask ties with its complement, so the row before it can be the unflipped one. */
#pragma once

#include "kernels/flipmaze/parts/maze.h"

#define reduced_open PER_ISA(flipmaze_reduced_open)
#define reduce PER_ISA(flipmaze_reduce)

typedef struct {
    Filter filter; /* scores each mask in full, and gives up when inspections_left runs out */
    Maze maze;
    SignMatrix matrix;
    int32_t source_row[MAX_SIGN_ROWS];
    int64_t scale, margin; /* the maze's needed norm is multiplied by one, and gains the other */
    int64_t inspections_left;
} Reduced;

/* The matrix has room for one more column for each row. False when memory runs out. */
bool reduced_open(Reduced *reduced, const Instance *instance, Search *search);

/* Fills the matrix from the maze's, with one cell zeroed unless `left_out` is negative. */
void reduce(Reduced *reduced, int32_t left_out);

static inline void reduced_close(Reduced *reduced) {
    free(reduced->matrix.entries);
    maze_close(&reduced->maze);
}
