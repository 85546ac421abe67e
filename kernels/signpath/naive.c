/* Naive: a freshly allocated table of every cell's least and greatest value.
 *
 * Invariant: table[cell] covers all paths that end in that cell. O(N * M) time and memory. */
#include "kernels/signpath/signpath.h"

typedef struct {
    int64_t least, greatest;
} Span;

static Outcome solve(const Instance *instance, Search *search) {
    const int32_t columns = instance->columns;
    const uint8_t *const black = black_cells(instance);
    Span *const table = malloc((size_t)instance_cells(instance) * sizeof *table);
    if (!table) {
        return OUT_OF_MEMORY;
    }
    table[0] = (Span){instance->values[0], instance->values[0]};
    for (int32_t row = 0; row < instance->rows; row++) {
        for (int32_t column = row == 0; column < columns; column++) {
            const int64_t cell = (int64_t)row * columns + column;
            Span span = {INT64_MAX, INT64_MIN};
            if (row > 0) {
                span = table[cell - columns];
            }
            if (column > 0) {
                span.least = min64(span.least, table[cell - 1].least);
                span.greatest = max64(span.greatest, table[cell - 1].greatest);
            }
            span.least += instance->values[cell];
            span.greatest += instance->values[cell];
            if (black[cell]) {
                span = (Span){-span.greatest, -span.least};
            }
            table[cell] = span;
        }
    }
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): no grid is empty
    search_offer(search, table[instance_cells(instance) - 1].greatest, 0);
    free(table);
    return SOLVED;
}

const Variant VARIANT = {
    .idea = "fill a table with each cell's least and greatest value",
    .kind = PLAIN_LOOP,
    .solve = solve,
    .operations = count_cells,
};
