#include "kernels/flipmaze/parts/short_maze.h"

static void copy_row(ShortRow *restrict to, const int64_t *restrict from, int32_t count) {
    *to = (ShortRow){0};
    for (int32_t column = 0; column < count; column++) {
        to->at[column] = (int16_t)from[column];
    }
}

static void fill_sums(ShortMaze *small, int32_t quarter) {
    const ShortRow *const entries = small->entries + quarter * QUARTER_ROWS;
    const int32_t rows = min32(QUARTER_ROWS, small->rows - quarter * QUARTER_ROWS);
    ShortRow *const sums = small->sums[quarter];
    for (int32_t vector = 0; vector < small->vectors; vector++) {
        VecI16 unflipped = {0};
        for (int32_t row = 0; row < rows; row++) {
            unflipped += entries[row].vectors[vector];
        }
        sums[0].vectors[vector] = unflipped;
        for (int32_t row = 0; row < rows; row++) {
            const VecI16 step = 2 * entries[row].vectors[vector];
            for (int32_t setting = 0; setting < 1 << row; setting++) {
                sums[(1 << row) + setting].vectors[vector] = sums[setting].vectors[vector] - step;
            }
        }
    }
}

void short_maze_fill(ShortMaze *small, const Maze *maze) {
    const SignMatrix *const matrix = &maze->matrix;
    small->rows = maze->view.rows;
    small->columns = maze->view.columns;
    small->vectors = (matrix->columns + LANES_16 - 1) / LANES_16;
    for (int32_t row = 0; row < small->rows; row++) {
        copy_row(&small->entries[row], sign_row(matrix, row), matrix->columns);
    }
    copy_row(&small->costs, sign_row(matrix, small->rows), matrix->columns);
    for (int32_t quarter = 0; quarter < QUARTERS; quarter++) {
        fill_sums(small, quarter);
    }
}

static void offer_mask(const ShortMaze *small, Maze *maze, uint32_t mask, int32_t norm) {
    if (norm < maze->filter.needed(&maze->filter)) {
        return;
    }
    ShortRow sums = small->costs;
    for (int32_t vector = 0; vector < small->vectors; vector++) {
        sums.vectors[vector] += short_sums(small, mask, vector);
    }
    for (int32_t column = 0; column < small->columns; column++) {
        maze->sums[column] = sums.at[column];
    }
    maze_offer_summed(maze, mask, norm);
}

/* The larger norm goes first, since the other then seldom needs scoring. */
void short_maze_offer(const ShortMaze *small, Maze *maze, uint32_t mask,
                      const int32_t norms[TWINS]) {
    const uint32_t masks[TWINS] = {mask, mask ^ ((1U << small->rows) - 1)};
    const bool leader = norms[IMAGE] > norms[MASK];
    offer_mask(small, maze, masks[leader], norms[leader]);
    offer_mask(small, maze, masks[!leader], norms[!leader]);
}
