/* Wavefront: a cell waits for the one on its left, so a row cannot fill a vector. But the cells of
 * a diagonal do not depend on each other. Each lane takes one row of a strip, and runs one column
 * behind the row above it.
 *
 * Invariant: at step t, lane l enters column t - (LAST - l) of the strip's row LAST - l, and `edge`
 * holds the row above the strip. A lane left of the grid stays unreachable, and what one computes
 * right of it never flows back. O(N * M / lanes) vector steps, O(M) memory. */
#include "kernels/signpath/signpath.h"
#include "kernels/vector/shuffles.h"

enum { LAST = LANES_64 - 1 };

/* Added to every extreme, which puts them all in the range that vec_max_large() needs. */
static const int64_t bias = INT64_C(1) << 62;

static void sweep_strip(const int32_t *values, const uint8_t *black, int32_t columns,
                        Extremes *edge) {
    VecI64 greatest = (VecI64){0} + (bias + UNREACHABLE), negated_least = greatest;
    for (int32_t step = 0; step < columns + LAST; step++) {
        VecI64 value, colour;
        for (int32_t lane = 0; lane <= LAST; lane++) {
            /* Beside the grid, this reads a neighbouring row or the padding, and does no harm. */
            const int64_t cell = (int64_t)(LAST - lane) * (columns - 1) + step;
            value[lane] = values[cell];
            colour[lane] = black[cell];
        }
        /* The cell on the left is the lane's own last result, and the one above is the next lane's.
         */
        greatest = vec_max_large(greatest, vec_shift_down(greatest, edge[step].greatest)) + value;
        negated_least =
            vec_max_large(negated_least, vec_shift_down(negated_least, edge[step].negated_least)) -
            value;
        const VecI64 swap = (greatest ^ negated_least) & -colour;
        greatest ^= swap;
        negated_least ^= swap;
        edge[step - LAST] = (Extremes){greatest[0], negated_least[0]};
    }
}

static Outcome solve(const Instance *instance, Search *search) {
    const int32_t columns = instance->columns;
    Extremes *const storage = allocate(columns + 2 * LAST, sizeof *storage);
    if (!storage) {
        return OUT_OF_MEMORY;
    }
    Extremes *const edge = storage + LAST; /* with a margin on both sides */
    for (int32_t column = 0; column < columns + LAST; column++) {
        const int64_t start = column == 0 ? bias : bias + UNREACHABLE;
        edge[column] = (Extremes){start, start};
    }
    const int32_t *values = instance->values;
    const uint8_t *black = black_cells(instance);
    int32_t rows_left = instance->rows;
    for (; rows_left >= LANES_64; rows_left -= LANES_64) {
        sweep_strip(values, black, columns, edge);
        values += (int64_t)LANES_64 * columns;
        black += (int64_t)LANES_64 * columns;
    }
    for (; rows_left > 0;
         rows_left--, values += columns, black += columns) { /* too few for a strip */
        Extremes left = {0, 0};                              /* below every biased value */
        for (int32_t column = 0; column < columns; column++) {
            left = edge[column] = enter_cell(edge[column], left, values[column], black[column]);
        }
    }
    search_offer(search, edge[columns - 1].greatest - bias, 0);
    free(storage);
    return SOLVED;
}

const Variant VARIANT = {
    .idea = "enter a whole diagonal of cells at once, one row in each lane",
    .kind = VECTORS,
    .solve = solve,
    .operations = count_cells,
    .builds_on = "rolling",
};
