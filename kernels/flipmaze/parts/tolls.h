/* Tables of bytes that give one upper bound for a mask and its mirror image.
 *
 * Each entry is multiplied by a whole number `scale`, as is k. Such an entry e is split into
 * 7 * coarse + rest, where coarse is an eighth of e, rounded. The rows form a low and a high part.
 * Write c and r for a part's signed sums of the two in one column. The triangle inequality gives
 *     |column sum|  <=  7 * |c_low + c_high|  +  |r_low + k / 2|  +  |r_high + k / 2|.
 * The image negates every c and r, which leaves the first term as it is. Each other term depends on
 * one part alone. A part's toll is that term over all columns, plus 2 * k for each unflipped row,
 * which is its share of the last column. The toll is divided by 7 and rounded up, and so
 *     scale * norm  <=  7 * (the distance between the parts' bytes + the parts' tolls).
 * Why keep an eighth of e in the rest? The rest then mostly has the column's own sign, so a toll
 * can tell whether k adds to the column or takes from it. */
#pragma once

#include "kernels/flipmaze/parts/short_maze.h"

#define tolls_scale PER_ISA(flipmaze_tolls_scale)
#define tolls_pay PER_ISA(flipmaze_tolls_pay)
#define tolls_fill PER_ISA(flipmaze_tolls_fill)

enum { COARSE_UNIT = 7, LOW_PART_ROWS = 7, MOST_GROUPS = SHORT_COLUMNS / 8 };

/* A pack holds LANES_16 settings of a part's rows. A group is eight columns, and fills a 64-bit
 * lane, so it takes four vectors. Setting s is in vector s % 4, at lane s / 4. */
enum { PACKED = LANES_16 / LANES_64 };

typedef struct {
    VecU16 tolls[TWINS];
    Vec bytes[MOST_GROUPS][PACKED]; /* 128 - c for the low part, and 128 + c for the high one */
} Pack;

/* The last of the high rows is never flipped, since the image covers that. */
enum { MOST_PAIRS = 1 << (SHORT_MOST_ROWS - 1), LOW_PACKS = (1 << LOW_PART_ROWS) / LANES_16 };

typedef struct {
    int32_t groups, high_settings;
    Pack low[LOW_PACKS];
    Pack high[(MOST_PAIRS >> LOW_PART_ROWS) / LANES_16];
} Tolls;

/* Gathers a number of 16 bits for each of a pack's settings into one vector, in their order. */
ALWAYS_INLINE VecU16 pack_lanes(const VecI64 numbers[PACKED]) {
    return (VecU16)(numbers[0] | numbers[1] << 16 | numbers[2] << 32 | numbers[3] << 48);
}

/* The largest scale at which the sums fit bytes. It is 0 if the maze does not fit the tables. */
int32_t tolls_scale(const Maze *maze);

/* Whether the bound is likely to be tight enough to drop most masks. */
bool tolls_pay(const Maze *maze, int32_t scale);

void tolls_fill(Tolls *tolls, const ShortMaze *small, int32_t scale);
