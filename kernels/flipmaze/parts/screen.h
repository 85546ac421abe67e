/* The screened enumeration, for the variant that falls back on it. */
#pragma once

#include "kernels/flipmaze/parts/maze.h"

#define screen_worker PER_ISA(flipmaze_screen_worker)
#define screen_operations PER_ISA(flipmaze_screen_operations)

/* The whole variant, over whichever tasks it can claim. */
Outcome screen_worker(const void *instance, Search *search);

/* Its likely cost, in the vector operations of an exact scan. */
double screen_operations(const Maze *maze);
