#include "kernels/rectangle/parts/game.h"

#include "kernels/rectangle/parts/parity.h"

static int64_t needed(const Filter *filter) {
    const Game *const game = (const Game *)filter;
    const int64_t norm = game->total - 2 * (search_best(game->search) + 1);
    return norm < game->floor ? -1 : norm;
}

static bool inspect(Filter *filter, uint64_t mask, int64_t norm) {
    const Game *const game = (const Game *)filter;
    if (norm <= needed(filter)) {
        search_offer(game->search, (game->total - norm) / 2, reordered(mask, game->source_row));
    }
    return true;
}

/* Places each row by counting the smaller ones, which has no branch to mispredict. */
static void sort_rows(const Instance *instance, uint8_t *source_row) {
    const int32_t side = instance->rows;
    int64_t keys[RECTANGLE_MAX_SIDE];
    for (int32_t row = 0; row < side; row++) {
        int64_t magnitude = 0;
        for (int32_t column = 0; column < side; column++) {
            magnitude += abs(instance->values[row * side + column]);
        }
        keys[row] = magnitude * MAX_SIGN_ROWS + row;
    }
    for (int32_t row = 0; row < side; row++) {
        int64_t place = 0;
        for (int32_t other = 0; other < side; other++) {
            place += keys[other] < keys[row];
        }
        source_row[place] = (uint8_t)row;
    }
}

bool game_open(Game *game, const Instance *instance, Search *search, bool sorted) {
    const int32_t side = instance->rows;
    *game = (Game){.filter = {.needed = needed, .inspect = inspect}, .search = search};
    if (!sign_matrix_allocate(&game->matrix, side, side)) {
        return false;
    }
    for (int32_t row = 0; row < side; row++) {
        game->source_row[row] = (uint8_t)row;
    }
    if (sorted) {
        sort_rows(instance, game->source_row);
    }
    for (int32_t row = 0; row < side; row++) {
        const int32_t *const values = instance->values + game->source_row[row] * side;
        int64_t *const entries = sign_row(&game->matrix, row);
        for (int32_t column = 0; column < side; column++) {
            entries[column] = values[column];
        }
    }
    game->total = sum_of(game->matrix.entries, instance_cells(instance));
    if (side >= RECTANGLE_LARGE_SIDE) {
        game->floor = parity_floor(&game->matrix);
    }
    return true;
}

/* The norm that add_row() would leave. */
ALWAYS_INLINE int64_t norm_with(const int64_t *sums, const int64_t *entries, int32_t columns,
                                int64_t size, bool negates) {
    const int64_t flip = -(int64_t)negates;
    int64_t norm = 0;
    for (int32_t column = 0; column < columns; column++) {
        norm += abs64(sums[column] + size * ((entries[column] ^ flip) - flip));
    }
    return norm;
}

ALWAYS_INLINE void add_row(int64_t *sums, const int64_t *entries, int32_t columns, int64_t size,
                           bool negates) {
    const int64_t flip = -(int64_t)negates;
    for (int32_t column = 0; column < columns; column++) {
        sums[column] += size * ((entries[column] ^ flip) - flip);
    }
}

void game_offer_greedy(Game *game) {
    enum { MOST_PASSES = 8 };
    const SignMatrix *const matrix = &game->matrix;
    const int32_t rows = matrix->rows, columns = matrix->columns;
    int64_t sums[RECTANGLE_MAX_SIDE] = {0}, norm = 0;
    uint64_t mask = 0;
    for (int32_t row = rows - 1; row >= 0; row--) {
        const int64_t kept = norm_with(sums, sign_row(matrix, row), columns, 1, false);
        const int64_t flipped = norm_with(sums, sign_row(matrix, row), columns, 1, true);
        add_row(sums, sign_row(matrix, row), columns, 1, flipped < kept);
        mask |= (uint64_t)(flipped < kept) << row;
        norm = min64(kept, flipped);
    }
    for (int32_t tries = 0, row = 0, unchanged = 0; unchanged < rows && tries < MOST_PASSES * rows;
         tries++, unchanged++, row = row + 1 < rows ? row + 1 : 0) {
        const int64_t changed =
            norm_with(sums, sign_row(matrix, row), columns, 2, !has_bit(mask, row));
        if (changed < norm) {
            add_row(sums, sign_row(matrix, row), columns, 2, !has_bit(mask, row));
            mask ^= bit(row);
            norm = changed;
            unchanged = 0;
        }
    }
    (void)game->filter.inspect(&game->filter, mask, norm);
}
