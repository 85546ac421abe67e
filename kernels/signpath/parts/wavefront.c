/* Cells on one diagonal do not depend on each other, so each lane takes one row of a strip.
 *
 * No step needs a bounds check. A row left of column 0 holds UNREACHABLE and sees only that above
 * it; a row past the last column computes rubbish that flows only right and down. The cells that
 * such rows read lie in the neighbouring rows or in the instance's padding. */
#include "kernels/signpath/parts/wavefront.h"

#include "kernels/signpath/parts/narrow.h"
#include "kernels/vector/shuffles.h"

_Static_assert(STRIP_ROWS + BLOCK_STEPS <= INSTANCE_PADDING && 3 * STRIP_ROWS <= INSTANCE_PADDING,
               "loads and prefetches must stay in the padding");

/* For each vector: 2 maxima, 2 additions, a colour test, 2 blends, a widening, and 3 to transpose
 * the input. And 2 shifts. */
enum { OPERATIONS_PER_STEP = 11 * DEPTH + 2, PAIRS = DEPTH / 2 };

Extremes *edge_create(const Instance *instance) {
    const int32_t length = strip_steps(instance);
    Extremes *const storage = allocate(2 * STRIP_ROWS + (int64_t)length, sizeof *storage);
    if (!storage) {
        return NULL;
    }
    for (int32_t column = 0; column < length + STRIP_ROWS; column++) {
        const int64_t start = BIAS + (column ? UNREACHABLE : 0);
        storage[STRIP_ROWS + column] = (Extremes){start, start};
    }
    return storage + STRIP_ROWS;
}

ALWAYS_INLINE LaneExtremes enter_cells(LaneExtremes above, LaneExtremes left, VecI64 values,
                                       Vec colours, int32_t colour_bit) {
    LaneExtremes next = {vec_max_large(above.greatest, left.greatest) + values,
                         vec_max_large(above.negated_least, left.negated_least) - values};
    vec_swap_where(colours, colour_bit, &next.greatest, &next.negated_least);
    return next;
}

/* Each row lies just under the one in the same lane of the next vector, so only the last vector
 * needs a shift. `values` and `colours` hold two vectors' rows in each lane, and `colours` four
 * steps' bytes for each. */
ALWAYS_INLINE void take_step(Front *front, Vec values[PAIRS][4], Vec colours[PAIRS][4],
                             int32_t quarter, int32_t byte, Extremes *edge, int32_t height) {
    const LaneExtremes top = {vec_shift_down(front->rows[0].greatest, edge->greatest),
                              vec_shift_down(front->rows[0].negated_least, edge->negated_least)};
#pragma GCC unroll 4
    for (int32_t level = 0; level < DEPTH; level++) {
        front->rows[level] =
            enter_cells(level + 1 < DEPTH ? front->rows[level + 1] : top, front->rows[level],
                        vec_widen_half(values[level / 2][byte], level % 2),
                        colours[level / 2][quarter], 8 * byte + level % 2 * 32);
    }
    const int32_t below = STRIP_ROWS - height;
    const LaneExtremes *const last = &front->rows[below % DEPTH];
    edge[1 - height].greatest = last->greatest[below / DEPTH];
    /* Left alone, gcc joins the two stores, at the cost of three shuffles. */
    __asm__("" : "+m"(edge[1 - height].greatest));
    edge[1 - height].negated_least = last->negated_least[below / DEPTH];
}

/* Sweeps STRIP_ROWS rows from `top`, and keeps the result of the first `height`. */
ALWAYS_INLINE void sweep(Front *front, const Instance *instance, int64_t top, int32_t height,
                         Extremes *edge, int32_t first, int32_t last, int32_t lookahead) {
    const Instance grid = *instance;            /* a copy, which stores to the edge cannot alias */
    const ptrdiff_t upwards = 1 - grid.columns; /* one row up and one column right */
    const int64_t bottom = top * grid.columns - (STRIP_ROWS - 1) * upwards;
    const int64_t ahead = (top + height + (lookahead - 1) * STRIP_ROWS) * grid.columns;
    Front current = *front;
    for (int32_t block = first; block < last; block += BLOCK_STEPS) {
        Vec colours[PAIRS][4], values[PAIRS][4];
        for (int32_t pair = 0; pair < PAIRS; pair++) {
            vec_load_transposed(black_cells(&grid) + bottom + 2 * pair * upwards + block, upwards,
                                DEPTH * upwards, colours[pair]);
        }
        for (int32_t quarter = 0; quarter < 4; quarter++) {
            const int32_t step = block + 4 * quarter;
            const int64_t fetched =
                min64(ahead + (int64_t)step * STRIP_ROWS, instance_cells(&grid));
            for (int32_t pair = 0; pair < PAIRS; pair++) {
                vec_load_transposed(grid.values + bottom + 2 * pair * upwards + step, 4 * upwards,
                                    4 * DEPTH * upwards, values[pair]);
            }
#pragma GCC unroll 4
            for (int32_t byte = 0; byte < 4; byte++) {
                prefetch_share(&grid, fetched, byte);
                take_step(&current, values, colours, quarter, byte, edge + step + byte, height);
            }
        }
    }
    *front = current;
}

/* One copy of the loop, with the height a constant. */
__attribute__((noinline)) static void sweep_whole_strip(Front *front, const Instance *instance,
                                                        int32_t top, Extremes *edge, int32_t first,
                                                        int32_t last, int32_t lookahead) {
    sweep(front, instance, top, STRIP_ROWS, edge, first, last, lookahead);
}

int64_t front_advance(Front *front, const Instance *instance, int32_t strip, Extremes *edge,
                      int32_t first, int32_t last, int32_t lookahead) {
    const int32_t bottom = instance->rows - (strip_count(instance) - 1 - strip) * STRIP_ROWS;
    int64_t narrow_steps = 0;
    if (bottom < STRIP_ROWS) {
        sweep(front, instance, 0, bottom, edge, first, last, lookahead);
    } else {
        const int32_t top = bottom - STRIP_ROWS;
        /* Until the first block ends, some lanes hold UNREACHABLE, which needs 64 bits. */
        const int32_t inside = max32(first, BLOCK_STEPS);
        sweep_whole_strip(front, instance, top, edge, first, inside, lookahead);
        const int32_t reached = sweep_narrow(front, instance, top, edge, inside, last, lookahead);
        sweep_whole_strip(front, instance, top, edge, reached, last, lookahead);
        narrow_steps = reached - inside;
    }
    const int64_t wide_steps = max64(0, min32(last, instance->columns) - first - narrow_steps);
    return wide_steps * OPERATIONS_PER_STEP + narrow_steps * NARROW_OPERATIONS_PER_STEP;
}

void edge_finish(Extremes *edge, const Instance *instance, Search *search) {
    for (int32_t row = 0; strip_count(instance) == 0 && row < instance->rows; row++) {
        const int32_t columns = instance->columns;
        const int32_t *const values = instance->values + (int64_t)row * columns;
        const uint8_t *const black = black_cells(instance) + (int64_t)row * columns;
        Extremes left = {0, 0}; /* below every biased value */
        for (int32_t column = 0; column < columns; column++) {
            left = enter_cell(edge[column], left, values[column], black[column]);
            edge[column] = left;
        }
    }
    search_offer(search, edge[instance->columns - 1].greatest - BIAS, 0);
    free(edge - STRIP_ROWS);
}
