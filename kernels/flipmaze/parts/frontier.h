/* Dynamic programming for a sparse maze, whose faces differ on few cells, such as a band or blocks.
 *
 * A column matters only to the rows in which its faces differ. So columns are taken one by one, and
 * only the frontier is remembered: the rows that both a taken and an untaken column matter to. For
 * each setting of those, a table holds the best setting of the rows that are finished. Nothing that
 * comes later depends on a finished row, so no optimum is lost. */
#pragma once

#include "kernels/flipmaze/parts/maze.h"

#define frontier_cost PER_ISA(flipmaze_frontier_cost)
#define frontier_search PER_ISA(flipmaze_frontier_search)

/* The vector operations that the search is worth, or infinity if the frontier grows too wide. */
double frontier_cost(const Instance *instance);

/* Offers the best mask. The cost must be finite. */
Outcome frontier_search(const Instance *instance, Search *search);
