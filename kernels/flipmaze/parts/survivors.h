/* From the ratings of all pairs to the best score. The best-rated pair is scored first. Then every
 * pair whose rating could beat that score, a survivor, has its exact norms taken. */
#pragma once

#include "kernels/flipmaze/parts/tolls.h"

#define recheck_survivors PER_ISA(flipmaze_recheck_survivors)

/* A pair is known by its mask in which the maze's last row is not flipped. */
typedef struct {
    Vec tops; /* the highest rating in each lane */
    union {
        uint16_t at[MOST_PAIRS];
        Vec vectors[MOST_PAIRS / LANES_16];
    };
} Ratings;

/* False if there are too many survivors, and the search is not finished. */
bool recheck_survivors(Maze *maze, const ShortMaze *small, int32_t scale, Ratings *ratings);
