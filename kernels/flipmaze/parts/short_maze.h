/* A small maze's sign matrix in 16 bits, and the exact norms of a mask and of its mirror image.
 *
 * The image flips just those rows that the mask does not. So it negates every row's part in the
 * column sums, but for the last row, which holds k and is never flipped. */
#pragma once

#include "kernels/flipmaze/parts/maze.h"
#include "kernels/vector/lanes.h"

#define short_maze_fill PER_ISA(flipmaze_short_maze_fill)
#define short_maze_offer PER_ISA(flipmaze_short_maze_offer)

enum { SHORT_MOST_ROWS = 16, SHORT_COLUMNS = 128 };
enum { QUARTERS = 4, QUARTER_ROWS = SHORT_MOST_ROWS / QUARTERS };
enum { QUARTER_SETTINGS = 1 << QUARTER_ROWS };

/* The two ways to read a mask: as it is, and with every bit inverted. */
enum { MASK, IMAGE, TWINS };

/* The columns beyond the matrix's hold 0. */
typedef union {
    int16_t at[SHORT_COLUMNS];
    VecI16 vectors[SHORT_COLUMNS / LANES_16];
} ShortRow;

typedef struct {
    int32_t rows, columns; /* of the maze; its matrix has one more of each */
    int32_t vectors;       /* that hold a row of the matrix */
    ShortRow costs;        /* the matrix's last row */
    ShortRow entries[SHORT_MOST_ROWS];
    ShortRow sums[QUARTERS][QUARTER_SETTINGS]; /* of each quarter of the maze's rows */
} ShortMaze;

/* A lane adds up as many as 16 columns, so the magnitudes in any 16 must total less than 2^15. */
void short_maze_fill(ShortMaze *small, const Maze *maze);

/* One vector of the mask's column sums, without the last row. */
ALWAYS_INLINE VecI16 short_sums(const ShortMaze *small, uint32_t mask, int32_t vector) {
    VecI16 sums = {0};
    for (int32_t quarter = 0; quarter < QUARTERS; quarter++) {
        const uint32_t setting = (mask >> quarter * QUARTER_ROWS) % QUARTER_SETTINGS;
        sums += small->sums[quarter][setting].vectors[vector];
    }
    return sums;
}

ALWAYS_INLINE void short_norms(const ShortMaze *small, uint32_t mask, int32_t norms[TWINS]) {
    VecI16 sizes[TWINS] = {0};
    for (int32_t vector = 0; vector < small->vectors; vector++) {
        const VecI16 sums = short_sums(small, mask, vector);
        sizes[MASK] += (VecI16)lane_abs(LANE_16, (Vec)(small->costs.vectors[vector] + sums));
        sizes[IMAGE] += (VecI16)lane_abs(LANE_16, (Vec)(small->costs.vectors[vector] - sums));
    }
    vec_two_totals(sizes[MASK], sizes[IMAGE], norms);
}

/* Offers the mask and its image to the maze's search, where their norms could win. */
void short_maze_offer(const ShortMaze *small, Maze *maze, uint32_t mask,
                      const int32_t norms[TWINS]);
