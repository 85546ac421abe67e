/* The best columns for given rows are the signs of the column sums, and likewise the best rows for
 * given columns. Alternating the two never lowers the norm, and soon stops at a local optimum.
 * On a large maze, a tabu search goes on from there: it makes the best flip of one row, even a bad
 * one, and may not undo a flip for the next few steps. */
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

static int64_t norm_after_flip(const SignMatrix *matrix, const int64_t *sums, uint64_t mask,
                               int32_t row) {
    const int64_t *const entries = sign_row(matrix, row);
    const int64_t flip = (int64_t)has_bit(mask, row) - 1;
    int64_t norm = 0;
    for (int32_t column = 0; column < matrix->columns; column++) {
        norm += abs64(sums[column] + 2 * ((entries[column] ^ flip) - flip));
    }
    return norm;
}

static Solution wander_from(Maze *maze, Solution peak, int32_t steps, uint64_t *random) {
    const SignMatrix *const matrix = &maze->matrix;
    int32_t barred_until[MAX_SIGN_ROWS] = {0};
    uint64_t mask = peak.moves;
    for (int32_t step = 0; step < steps; step++) {
        signed_sums(matrix, 0, matrix->rows, mask, maze->sums);
        int64_t best = -1;
        int32_t chosen = 0;
        for (int32_t row = 0; row < matrix->rows; row++) {
            const int64_t norm = norm_after_flip(matrix, maze->sums, mask, row);
            if (norm > best && (step >= barred_until[row] || norm > peak.score)) {
                best = norm;
                chosen = row;
            }
        }
        mask ^= bit(chosen);
        barred_until[chosen] = step + random_between(random, 3, 12);
        peak = best > peak.score ? (Solution){best, with_last_row_unflipped(matrix, mask)} : peak;
    }
    return peak;
}

Solution maze_climb(Maze *maze, int32_t attempts) {
    /* An attempt with a tabu search is worth about this many without. */
    enum { FEWEST_FOR_TABU = 32, TABU_STEPS = 24, WORTH = 8 };
    const int32_t steps = attempts < FEWEST_FOR_TABU ? 0 : TABU_STEPS;
    uint64_t random = 0;
    Solution best = climb_from(maze, 0);
    for (int32_t attempt = 1; attempt < attempts / (steps ? WORTH : 1); attempt++) {
        uint64_t kick = random_word(&random);
        kick &= attempt % 2 ? UINT64_MAX : random_word(&random); /* afresh, or near the best */

        Solution peak = climb_from(maze, (best.moves ^ kick) & (bit(maze->view.rows) - 1));
        peak = wander_from(maze, peak, steps, &random);
        best = peak.score > best.score ? peak : best;
    }
    maze_offer(maze, best.moves);
    return best;
}
