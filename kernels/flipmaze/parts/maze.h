/* A flipmaze instance as a sign matrix, with the filter that turns its norms into scores.
 *
 * The matrix is visible - hidden, with one more row and column of k, which meet in k * rows. That
 * corner keeps the last column's sum non-negative, so the column charges for flipped rows. With
 * every cell counted, 2 * score = constant + norm. */
#pragma once

#include "kernels/flipmaze/flipmaze.h"
#include "kernels/masks/sign_matrix.h"

#define maze_open PER_ISA(flipmaze_maze_open)
#define maze_close PER_ISA(flipmaze_maze_close)
#define maze_offer PER_ISA(flipmaze_maze_offer)
#define maze_offer_summed PER_ISA(flipmaze_maze_offer_summed)
#define maze_largest_sum PER_ISA(flipmaze_maze_largest_sum)
#define maze_least_step PER_ISA(flipmaze_maze_least_step)
#define maze_needs_no_flip PER_ISA(flipmaze_maze_needs_no_flip)

typedef struct {
    Filter filter; /* takes exact norms */
    Search *search;
    Orientation view;
    const int32_t *faces[2]; /* visible and hidden, row-major in the view */
    SignMatrix matrix;
    int64_t constant;
    int64_t least_loss; /* no left-out cell costs less */
    int64_t *sums;      /* scratch, a row long */
    int32_t *storage;   /* scratch for the left-out cell, then any transposed faces */
} Maze;

/* False when memory runs out. */
bool maze_open(Maze *maze, const Instance *instance, Search *search);
void maze_close(Maze *maze);

/* Scores the mask exactly, left-out cell included, and offers it to the search. */
void maze_offer(Maze *maze, uint64_t mask);

/* The same, for a caller that has the mask's norm and has put its column sums in `sums`. */
void maze_offer_summed(Maze *maze, uint64_t mask, int64_t norm);

/* Offers the mask that flips nothing. True if that already proves the best score. */
bool maze_needs_no_flip(Maze *maze);

/* The largest magnitude that the rows first..last-1 can add up to, in any column but the last. */
int64_t maze_largest_sum(const Maze *maze, int32_t first, int32_t last);

/* About how far a norm moves when the weakest row is flipped. A screen must err by less. */
double maze_least_step(const Maze *maze);
