#include "kernels/flipmaze/parts/tolls.h"

#include <math.h>

enum { PACK_ROWS = __builtin_ctz(LANES_16), INDEX_ROWS = __builtin_ctz(PACKED) };

/* The high part's rows must fill the widest pack. */
enum { LEAST_ROWS = LOW_PART_ROWS + 5 };

/* A rest is within 3.5 of e / 8, and a part has at most 9 rows. So this limit on a part's scaled
 * column sums keeps its bytes within 760 / 8 + 9 * 3.5 < 128 of their middle. With k at most
 * 760 / 8, a column adds at most 2 * 760 + 16 * 7 + 95 to the bound. Over 127 columns, with the
 * rows' costs and divided by 7, that is under 2^15. */
enum { LARGEST_PART_SUM = 760 };

int32_t tolls_scale(const Maze *maze) {
    const SignMatrix *const matrix = &maze->matrix;
    const int32_t rows = maze->view.rows, columns = maze->view.columns;
    if (rows < LEAST_ROWS || rows > SHORT_MOST_ROWS || columns >= SHORT_COLUMNS) {
        return 0;
    }
    const int64_t largest = max64(maze_largest_sum(maze, 0, LOW_PART_ROWS),
                                  maze_largest_sum(maze, LOW_PART_ROWS, rows));
    const int64_t cost = sign_row(matrix, 0)[columns];
    return largest > 0 ? (int32_t)(LARGEST_PART_SUM / max64(largest, 8 * cost)) : 0;
}

/* The bound's slack grows with k and with the rounding, in every column. */
bool tolls_pay(const Maze *maze, int32_t scale) {
    const int32_t columns = maze->view.columns;
    const int64_t slack = columns * (scale * sign_row(&maze->matrix, 0)[columns] + 4);
    return scale > 0 && 12 * scale * maze_least_step(maze) > (double)slack;
}

enum { COARSE, REST, KINDS };

typedef union {
    uint8_t at[SHORT_COLUMNS];
    uint64_t groups[MOST_GROUPS];
    VecU8 vectors[SHORT_COLUMNS / VECTOR_BYTES];
} ByteRow;

/* Bytes wrap round, so a step may overflow as long as the sums do not. */
typedef struct {
    int32_t rows, columns, groups;
    int32_t scale, sign; /* the sign is given to the coarse sums */
    int32_t cost, share; /* scaled: k, and this part's half of it */
    ByteRow unflipped[KINDS];
    ByteRow steps[KINDS][SHORT_MOST_ROWS - LOW_PART_ROWS]; /* what flipping a row adds */
    VecU8 lane_steps[KINDS][MOST_GROUPS]; /* what the rows that number a lane add there */
} Part;

static void split_rows(Part *restrict part, const ShortRow *restrict entries) {
    memset(part->unflipped, 128, sizeof part->unflipped);
    for (int32_t row = 0; row < part->rows; row++) {
        for (int32_t column = 0; column < SHORT_COLUMNS; column++) {
            const int16_t scale =
                (int16_t)((int16_t)column < (int16_t)part->columns ? part->scale : 0);
            const int16_t entry = (int16_t)(entries[row].at[column] * scale);
            const int16_t rounded = (int16_t)((int16_t)(entry + 4) >> 3);
            const uint8_t coarse = (uint8_t)(part->sign * rounded);
            const uint8_t rest = (uint8_t)(entry - COARSE_UNIT * rounded);
            part->unflipped[COARSE].at[column] += coarse;
            part->unflipped[REST].at[column] += rest;
            part->steps[COARSE][row].at[column] = (uint8_t)(-2 * coarse);
            part->steps[REST][row].at[column] = (uint8_t)(-2 * rest);
        }
    }
}

ALWAYS_INLINE VecU8 in_every_lane(const ByteRow *row, int32_t group) {
    return (VecU8)((VecU64){0} + row->groups[group]);
}

static void fill_lane_steps(Part *part, int32_t kind) {
    for (int32_t group = 0; group < part->groups; group++) {
        VecU8 sum = {0};
        for (int32_t row = INDEX_ROWS; row < PACK_ROWS; row++) {
            sum +=
                in_every_lane(&part->steps[kind][row], group) & (VecU8)lanes_with_bit(LANE_16, row);
        }
        part->lane_steps[kind][group] = sum;
    }
}

/* One group's sums for each setting in a pack, given those of its first. */
ALWAYS_INLINE void list_sums(const Part *part, int32_t kind, const ByteRow first[KINDS],
                             int32_t group, VecU8 sums[PACKED]) {
    const ByteRow *const steps = part->steps[kind];
    sums[0] = in_every_lane(&first[kind], group) + part->lane_steps[kind][group];
    for (int32_t index = 1; index < PACKED; index++) {
        sums[index] =
            sums[index & (index - 1)] + in_every_lane(&steps[lowest_bit((uint64_t)index)], group);
    }
}

/* The columns that fill up the last group have added one share each to the sizes. */
ALWAYS_INLINE VecU16 round_tolls(const Part *part, const VecI64 sizes[PACKED],
                                 VecU16 unflipped_rows) {
    const uint16_t padding = (uint16_t)((8 * part->groups - part->columns) * part->share);
    const VecU16 tolls = pack_lanes(sizes) - padding + (uint16_t)(2 * part->cost) * unflipped_rows;
    return (tolls + (COARSE_UNIT - 1)) / COARSE_UNIT;
}

static void fill_pack(const Part *restrict part, uint32_t number, Pack *restrict pack) {
    ByteRow first[KINDS] = {part->unflipped[COARSE], part->unflipped[REST]};
    for (uint32_t bits = number; bits; bits &= bits - 1) {
        for (int32_t kind = 0; kind < KINDS; kind++) {
            for (int32_t vector = 0; vector < SHORT_COLUMNS / VECTOR_BYTES; vector++) {
                first[kind].vectors[vector] +=
                    part->steps[kind][PACK_ROWS + lowest_bit(bits)].vectors[vector];
            }
        }
    }
    const Vec below = (Vec)((VecU8){0} + (uint8_t)(128 - part->share));
    const Vec above = (Vec)((VecU8){0} + (uint8_t)(128 + part->share));
    VecI64 of_mask[PACKED] = {0};
    VecI64 of_image[PACKED] = {0};
    for (int32_t group = 0; group < part->groups; group++) {
        VecU8 rests[PACKED];
        list_sums(part, COARSE, first, group, (VecU8 *)pack->bytes[group]);
        list_sums(part, REST, first, group, rests);
        for (int32_t index = 0; index < PACKED; index++) {
            of_mask[index] += vec_byte_distance((Vec)rests[index], below);
            of_image[index] += vec_byte_distance((Vec)rests[index], above);
        }
    }
    VecU16 flipped = (VecU16){0} + (uint16_t)__builtin_popcount(number);
    for (int32_t row = 0; row < PACK_ROWS; row++) {
        flipped -= (VecU16)lanes_with_bit(LANE_16, row);
    }
    pack->tolls[MASK] = round_tolls(part, of_mask, (uint16_t)part->rows - flipped);
    pack->tolls[IMAGE] = round_tolls(part, of_image, flipped);
}

static void fill_part(Part *part, const ShortRow *entries, int32_t settings, Pack *packs) {
    split_rows(part, entries);
    fill_lane_steps(part, COARSE);
    fill_lane_steps(part, REST);
    for (int32_t pack = 0; pack * LANES_16 < settings; pack++) {
        fill_pack(part, (uint32_t)pack, &packs[pack]);
    }
}

void tolls_fill(Tolls *tolls, const ShortMaze *small, int32_t scale) {
    tolls->groups = (small->columns + 7) / 8;
    tolls->high_settings = 1 << (small->rows - LOW_PART_ROWS - 1);
    Part part; /* an initialiser would clear its tables for nothing */
    part.columns = small->columns;
    part.groups = tolls->groups;
    part.scale = scale;
    part.cost = scale * small->costs.at[0];

    part.rows = LOW_PART_ROWS;
    part.sign = -1;
    part.share = part.cost / 2;
    fill_part(&part, small->entries, 1 << LOW_PART_ROWS, tolls->low);

    part.rows = small->rows - LOW_PART_ROWS;
    part.sign = 1;
    part.share = part.cost - part.share;
    fill_part(&part, small->entries + LOW_PART_ROWS, tolls->high_settings, tolls->high);
}
