/* The best columns for given rows are the signs of the column sums, and likewise the best rows for
 * given columns. Alternating the two never lowers the norm, and soon stops at a local optimum. */
#include "kernels/flipmaze/parts/climb.h"

#include "kernels/core/random.h"

static uint64_t best_rows(const SignMatrix *matrix, const int64_t *sums) {
    uint64_t mask = 0;
    for (int32_t row = 0; row < matrix->rows; row++) {
        const int64_t *const entries = sign_row(matrix, row);
        int64_t agreement = 0;
        for (int32_t column = 0; column < matrix->columns; column++) {
            agreement += sums[column] < 0 ? -entries[column] : entries[column];
        }
        mask |= (uint64_t)(agreement < 0) << row;
    }
    return with_last_row_unflipped(matrix, mask);
}

static Solution climb_from(Maze *maze, uint64_t mask) {
    const SignMatrix *const matrix = &maze->matrix;
    for (Solution peak = {.score = -1};; mask = best_rows(matrix, maze->sums)) {
        signed_sums(matrix, 0, matrix->rows, mask, maze->sums);
        const int64_t norm = norm_of(maze->sums, matrix->columns);
        if (norm <= peak.score) {
            return peak;
        }
        peak = (Solution){norm, mask};
    }
}

int64_t maze_climb(Maze *maze, int32_t attempts) {
    uint64_t random = 0;
    Solution best = climb_from(maze, 0);
    for (int32_t attempt = 1; attempt < attempts; attempt++) {
        uint64_t kick = random_word(&random);
        kick &= attempt % 2 ? UINT64_MAX : random_word(&random); /* afresh, or near the best */

        const Solution peak = climb_from(maze, (best.moves ^ kick) & (bit(maze->view.rows) - 1));
        best = peak.score > best.score ? peak : best;
    }
    maze_offer(maze, best.moves);
    return best.score;
}
