/* A maze's column sums as bytes, tabulated for its lowest rows and for the rest.
 *
 * Each entry is multiplied by `scale` and rounded, so that both parts' sums fit 16 bits, and each
 * sum keeps its high byte. A column's sum is p - t, with p from the high rows and t the low rows'
 * negated. Rounding moves p - t by at most 1/2 a row, and dropping the low bytes by at most 255, so
 *     scale * |exact sum|  <=  256 * |byte of p - byte of t| + 255 + (matrix rows) / 2.
 * The last column, which charges for flipped rows, is never negative. It is just added, in two
 * parts that are each rounded up. A mask's rating is 1 plus the sum of all these, and so
 *     scale * norm  <=  256 * (rating - 1) + error. */
#pragma once

#include "kernels/flipmaze/parts/maze.h"
#include "kernels/vector/vector.h"

#define byte_scale PER_ISA(flipmaze_byte_scale)
#define byte_tables_open PER_ISA(flipmaze_byte_tables_open)
#define byte_tables_fix PER_ISA(flipmaze_byte_tables_fix)
#define byte_tables_may_win PER_ISA(flipmaze_byte_tables_may_win)
#define byte_tables_least_rating PER_ISA(flipmaze_byte_tables_least_rating)

enum { LOW_ROWS = 7, LOW_VECTORS = (1 << LOW_ROWS) / LANES_64, MOST_HIGH_ROWS = 8 };

/* One block is 4 low vectors against 2 broadcasts: 6 loads per 16 operations. */
enum { BLOCK_LOWS = 4, BLOCK_HIGHS = 2, BLOCK_SETTINGS = BLOCK_LOWS * LANES_64 };

/* A group adds at most 8 * 255 to a rating. An unflipped row adds less than 256, since k is scaled
 * to 15 bits, and rounding adds at most 3. */
enum { MOST_GROUPS_IN_16_BITS = (UINT16_MAX - 256 * FLIPMAZE_MAX_SHORT_SIDE - 3) / (8 * 255) };

typedef struct {
    double scale, error;
    double row_cost; /* what a flipped row takes from a rating */
    bool pays;       /* the maze is large enough, and the error small enough, to screen */
} ByteScale;

ByteScale byte_scale(const Maze *maze);

/* A group is eight columns: the bytes of one 64-bit lane. */
typedef struct {
    int32_t rows, high_rows, groups;
    int32_t vectors; /* of a row in 16 bits */
    bool saturates;  /* see vec_add_distance() */
    ByteScale units;
    uint64_t fixed_mask; /* the rows above the high ones */
    Vec *lows, *highs;   /* for each block and group, one lane for each setting of the rows */
    VecI16 *scaled, *sums;
    int64_t high_costs[1 << MOST_HIGH_ROWS];
    VecI64 low_costs[LOW_VECTORS];
    Vec storage[];
} ByteTables;

/* NULL when memory runs out. Release with free(). */
ByteTables *byte_tables_open(const Maze *maze, ByteScale units, int32_t high_rows);

/* Fills the high table for one setting of the rows above it. */
void byte_tables_fix(ByteTables *tables, int64_t setting);

/* No mask with a lower rating can improve on the best score. At least 1. */
int32_t byte_tables_least_rating(const ByteTables *tables, const Maze *maze);

/* A finer test of one mask, on the 16-bit sums. */
bool byte_tables_may_win(const ByteTables *tables, const Maze *maze, uint64_t mask);
