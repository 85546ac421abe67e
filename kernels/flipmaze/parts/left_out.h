/* The cell that a walk over an even-by-even maze leaves out. */
#pragma once

#include "kernels/flipmaze/parts/maze.h"

#define left_out_loss PER_ISA(flipmaze_left_out_loss)

/* The least cost of leaving out an odd cell. The maze's `sums` must be those of the mask. */
int64_t left_out_loss(const Maze *maze, uint64_t mask);
