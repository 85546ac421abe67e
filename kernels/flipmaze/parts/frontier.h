/* Dynamic programming for a sparse maze, whose faces differ on few cells, such as a band or blocks.
 *
 * A column matters only to the rows in which its faces differ. So columns are taken one by one, and
 * only the frontier is remembered: the rows that both a taken and an untaken column matter to. For
 * each setting of those, a table holds the best setting of the rows that are finished. Nothing that
 * comes later depends on a finished row, so no optimum is lost. */
#pragma once

#include "kernels/flipmaze/parts/maze.h"

#define frontier_solves PER_ISA(flipmaze_frontier_solves)

/* Offers the best mask and returns true, if the frontier stays narrow enough for that to be quick.
 */
bool frontier_solves(const Instance *instance, Search *search);
