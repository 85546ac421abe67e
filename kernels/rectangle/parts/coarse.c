#include "kernels/rectangle/parts/coarse.h"

enum { FIRST_RECHECKS = 32 }; /* many masks are near the best so far at the start */

static int64_t needed(const Filter *filter) {
    const Coarse *const coarse = (const Coarse *)filter;
    const int64_t exact = coarse->game->filter.needed(&coarse->game->filter);
    return exact < 0 ? -1 : (exact + coarse->error) / coarse->unit;
}

static bool recheck(Filter *filter, uint64_t mask, int64_t coarse_norm) {
    (void)coarse_norm;
    Coarse *const coarse = (Coarse *)filter;
    Game *const game = coarse->game;
    int64_t sums[RECTANGLE_MAX_SIDE];
    signed_sums(&game->matrix, 0, game->matrix.rows, mask, sums);
    const int64_t norm = norm_of(sums, game->matrix.columns);
    coarse->rechecks_left -=
        norm > game->filter.needed(&game->filter); /* exact lanes would report the others too */
    (void)game->filter.inspect(&game->filter, mask, norm);
    return coarse->rechecks_left >= 0;
}

/* The entries' greatest common divisor, or 0 as soon as it is known to be below `wanted`. */
static int64_t common_divisor(const int64_t *entries, int64_t count, int64_t wanted) {
    int64_t divisor = 0;
    for (int64_t index = 0; index < count; index++) {
        int64_t other = abs64(entries[index]);
        while (other != 0 && other != divisor) {
            const int64_t remainder = divisor % other;
            divisor = other;
            other = remainder;
            if (divisor < wanted) {
                return 0;
            }
        }
    }
    return divisor;
}

static void choose_unit(Coarse *coarse, int64_t total_limit, int64_t line_limit) {
    const SignMatrix *const exact = &coarse->game->matrix;
    const int64_t cells = (int64_t)exact->rows * exact->columns;
    int64_t total = 0, line = largest_column_sum(exact);
    for (int32_t row = 0; row < exact->rows; row++) {
        const int64_t magnitude = norm_of(sign_row(exact, row), exact->columns);
        total += magnitude;
        line = max64(line, magnitude);
    }
    /* Rounding adds less than 1 to each entry, hence the margins. */
    const int64_t unit =
        1 + max64(total / (total_limit - cells), line / (line_limit - exact->rows));
    /* Dividing by a common factor leaves no error, so that ties stay ties and are not rechecked. */
    const int64_t divisor = common_divisor(exact->entries, cells, max64(unit, 2));
    coarse->unit = divisor > 0 ? divisor : unit;
    coarse->longest_line = line / coarse->unit + exact->rows;
}

bool coarse_open(Coarse *coarse, Game *game, int64_t total_limit, int64_t line_limit) {
    const SignMatrix *const exact = &game->matrix;
    *coarse = (Coarse){.filter = {.needed = needed, .inspect = recheck},
                       .game = game,
                       .rechecks_left = FIRST_RECHECKS};
    if (!sign_matrix_allocate(&coarse->matrix, exact->rows, exact->columns)) {
        return false;
    }
    choose_unit(coarse, total_limit, line_limit);
    const int64_t unit = coarse->unit;
    const int64_t cells = (int64_t)exact->rows * exact->columns;
    const double scale = 1.0 / (double)unit;
    int64_t error = 0;
    for (int64_t cell = 0; cell < cells; cell++) {
        const int32_t entry = (int32_t)exact->entries[cell];
        const int32_t rounded = round_small(entry * scale);
        coarse->matrix.entries[cell] = rounded;
        error += abs(entry - rounded * (int32_t)unit); /* the product is below 1.5 * 10^9 */
    }
    coarse->error = error;
    return true;
}
