/* A quick search for a good mask, to give an exact search a score to beat. */
#pragma once

#include "kernels/flipmaze/parts/maze.h"

#define maze_climb PER_ISA(flipmaze_maze_climb)

/* Offers the best mask that `attempts` climbs find, and returns it with its norm. */
Solution maze_climb(Maze *maze, int32_t attempts);
