#include "kernels/flipmaze/parts/byte_tables.h"

#include "kernels/vector/lanes.h"

#include <math.h>

enum { LANE_ROWS = __builtin_ctz(LANES_64), BLOCK_ROWS = __builtin_ctz(BLOCK_SETTINGS) };

/* With too few rows to fill a block, the next row fills it, and that half is never read. */
static int32_t blocks_of(int32_t rows) {
    return max32((1 << rows) / BLOCK_SETTINGS, 1);
}

/* Below these, the tables cost more than the screen saves. */
enum { SMALLEST_SCREENED_SIDE = 11, LEAST_SCREENED_WORK = 100000 };

ByteScale byte_scale(const Maze *maze) {
    const SignMatrix *const matrix = &maze->matrix;
    const int32_t rows = maze->view.rows, columns = maze->view.columns;
    if (rows < SMALLEST_SCREENED_SIDE ||
        masks_times_line(rows, columns) < (double)LEAST_SCREENED_WORK) {
        return (ByteScale){0};
    }
    const int64_t largest =
        max64(maze_largest_sum(maze, 0, LOW_ROWS), maze_largest_sum(maze, LOW_ROWS, rows + 1));
    ByteScale units = {(double)(INT16_MAX - rows) / (double)max64(largest, 1),
                       .error = columns * (256 + (rows + 1) / 2.0)};
    units.row_cost = 2 * (double)sign_row(matrix, 0)[columns] * units.scale / 256;
    units.pays = 3 * maze_least_step(maze) * units.scale > units.error;
    return units;
}

static void scale_entries(ByteTables *tables, const SignMatrix *matrix, int32_t vectors) {
    const int32_t columns = matrix->columns - 1;
    const double scale = tables->units.scale;
    for (int32_t row = 0; row < matrix->rows; row++) {
        tables->scaled[(row + 1) * vectors - 1] = (VecI16){0};
        int16_t *restrict const scaled = (int16_t *)(tables->scaled + row * vectors);
        const int64_t *restrict const entries = sign_row(matrix, row);
        for (int32_t column = 0; column < columns; column++) {
            scaled[column] = (int16_t)round_small((int32_t)entries[column] * scale);
        }
    }
}

/* Four 16-bit columns, once in each 64-bit lane. */
ALWAYS_INLINE VecU16 four_columns(const VecI16 *row, int32_t first) {
    uint64_t columns;
    memcpy(&columns, (const int16_t *)row + first, sizeof columns);
    return (VecU16)((VecU64){0} + columns);
}

/* Lists one group's bytes for `blocks` blocks of settings of some rows. Each of the group's halves
 * is added up in 16 bits, and gives every second byte. A flipped row adds `factor` times itself. */
ALWAYS_INLINE void tabulate_group(const ByteTables *tables, const VecI16 *rows, int32_t blocks,
                                  int16_t factor, int32_t group, Vec *bytes) {
    VecU16 steps[2][MOST_HIGH_ROWS], sums[2][BLOCK_LOWS];
    for (int32_t half = 0; half < 2; half++) {
        const int32_t column = 8 * group + 4 * half;
        for (int32_t row = 0; 1 << row < blocks * BLOCK_SETTINGS; row++) {
            steps[half][row] =
                four_columns(rows + row * tables->vectors, column) * (uint16_t)factor;
        }
        sums[half][0] = four_columns(tables->sums, column) + 0x8000; /* makes the bytes unsigned */
        for (int32_t row = 0; row < LANE_ROWS; row++) {
            sums[half][0] += steps[half][row] & (VecU16)lanes_with_bit(LANE_WIDE, row);
        }
        for (int32_t index = 1; index < BLOCK_LOWS; index++) {
            sums[half][index] = sums[half][index & (index - 1)] +
                                steps[half][LANE_ROWS + lowest_bit((uint64_t)index)];
        }
    }
    VecU16 offsets[2][(1 << MOST_HIGH_ROWS) / BLOCK_SETTINGS];
    offsets[0][0] = offsets[1][0] = (VecU16){0};
    for (int32_t block = 0; block < blocks; block++, bytes += BLOCK_LOWS * tables->groups) {
        for (int32_t half = 0; half < 2 && block > 0; half++) {
            offsets[half][block] = offsets[half][block & (block - 1)] +
                                   steps[half][BLOCK_ROWS + lowest_bit((uint64_t)block)];
        }
        for (int32_t index = 0; index < BLOCK_LOWS; index++) {
            bytes[index] = (Vec)((sums[0][index] + offsets[0][block]) >> 8 |
                                 ((sums[1][index] + offsets[1][block]) & 0xFF00));
        }
    }
}

/* The high bytes of `sums`, for every setting of `count` rows from `first`. */
static void tabulate(const ByteTables *tables, int32_t first, int32_t count, int16_t factor,
                     Vec *bytes) {
    for (int32_t group = 0; group < tables->groups; group++) {
        tabulate_group(tables, tables->scaled + first * tables->vectors, blocks_of(count), factor,
                       group, bytes + group * BLOCK_LOWS);
    }
}

/* One vector of columns of the rows first..last-1, each negated if its bit is set in the mask. */
static VecI16 scaled_sum(const ByteTables *tables, int32_t vector, int32_t first, int32_t last,
                         uint64_t mask) {
    const int32_t vectors = tables->vectors;
    VecI16 sum = {0};
    for (int32_t row = first; row < last; row++) {
        sum += tables->scaled[row * vectors + vector] * (int16_t)(has_bit(mask, row) ? -1 : 1);
    }
    return sum;
}

static void add_rows(ByteTables *tables, int32_t first, int32_t last, uint64_t mask) {
    for (int32_t vector = 0; vector < tables->vectors; vector++) {
        tables->sums[vector] = scaled_sum(tables, vector, first, last, mask);
    }
}

/* costs[setting] = the cost of `unflipped` rows, less one row for each bit of the setting. */
static void fill_costs(const ByteTables *tables, int32_t rows, int32_t unflipped, int64_t *costs) {
    const int64_t one_row = (int64_t)ceil(tables->units.row_cost * 65536);
    costs[0] = unflipped * one_row + 65535;
    for (int32_t done = 1; done < 1 << rows; done *= 2) {
        for (int32_t setting = 0; setting < done; setting++) {
            costs[done + setting] = costs[setting] - one_row;
        }
    }
    for (int32_t setting = 0; setting < 1 << rows; setting++) {
        costs[setting] >>= 16;
    }
}

static void fill_lows(ByteTables *tables) {
    add_rows(tables, 0, LOW_ROWS, UINT64_MAX);
    tabulate(tables, 0, LOW_ROWS, 2, tables->lows);
    fill_costs(tables, LOW_ROWS, LOW_ROWS, (int64_t *)tables->low_costs);
    for (int32_t vector = 0; vector < LOW_VECTORS; vector++) {
        tables->low_costs[vector] += 1;
    }
}

ByteTables *byte_tables_open(const Maze *maze, ByteScale units, int32_t high_rows) {
    const SignMatrix *const matrix = &maze->matrix;
    const int32_t rows = maze->view.rows, columns = maze->view.columns;
    const int32_t vectors = (columns + LANES_16 - 1) / LANES_16, groups = (columns + 7) / 8;
    const int32_t high_vectors = blocks_of(high_rows) * BLOCK_LOWS * groups;
    const int32_t storage = groups * LOW_VECTORS + high_vectors + (rows + 2) * vectors;
    ByteTables *const tables = allocate(1, sizeof *tables + (size_t)storage * sizeof(Vec));
    if (!tables) {
        return NULL;
    }
    tables->rows = rows;
    tables->high_rows = high_rows;
    tables->groups = groups;
    tables->saturates = groups <= MOST_GROUPS_IN_16_BITS && prefers_saturating_sums();
    tables->vectors = vectors;
    tables->lows = tables->storage;
    tables->highs = tables->lows + groups * LOW_VECTORS;
    tables->sums = (VecI16 *)tables->highs + high_vectors;
    tables->scaled = tables->sums + vectors;

    tables->units = units;
    scale_entries(tables, matrix, vectors);
    fill_lows(tables);
    return tables;
}

void byte_tables_fix(ByteTables *tables, int64_t setting) {
    tables->fixed_mask = (uint64_t)setting << (LOW_ROWS + tables->high_rows);
    add_rows(tables, LOW_ROWS, tables->rows + 1, tables->fixed_mask);
    tabulate(tables, LOW_ROWS, tables->high_rows, -2, tables->highs);
    fill_costs(tables, tables->high_rows,
               tables->rows - LOW_ROWS - __builtin_popcountll(tables->fixed_mask),
               tables->high_costs);
}

/* The error has half a unit a column to spare, far more than doubles lose here. */
int32_t byte_tables_least_rating(const ByteTables *tables, const Maze *maze) {
    const double rating =
        ((double)maze->filter.needed(&maze->filter) * tables->units.scale - tables->units.error) /
            256 +
        1;
    return rating < 1 ? 1 : rating < INT32_MAX ? (int32_t)rating : INT32_MAX;
}

/* Without the dropped bytes, the error is 255 a column smaller, and still has 1 to spare. */
bool byte_tables_may_win(const ByteTables *tables, const Maze *maze, uint64_t mask) {
    VecU32 distances = {0};
    for (int32_t vector = 0; vector < tables->vectors; vector++) {
        const VecI16 high = scaled_sum(tables, vector, LOW_ROWS, tables->rows + 1, mask);
        const VecI16 low = scaled_sum(tables, vector, 0, LOW_ROWS, ~mask);
        const VecU16 negative = (VecU16)(high < low);
        const VecU32 pairs = (VecU32)((((VecU16)high - (VecU16)low) ^ negative) - negative);
        distances += (pairs & UINT16_MAX) + (pairs >> 16);
    }
    uint32_t distance = 0;
    for (int32_t lane = 0; lane < LANES_32; lane++) {
        distance += distances[lane];
    }
    const double norm =
        distance + 256 * tables->units.row_cost * (tables->rows - __builtin_popcountll(mask));
    return norm + tables->units.error - 255 * maze->view.columns >=
           (double)maze->filter.needed(&maze->filter) * tables->units.scale;
}
