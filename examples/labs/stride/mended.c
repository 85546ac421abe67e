/* The cells are read in the order in which they lie. */
#include <stddef.h>
#include <stdint.h>

void sum_columns(const int32_t *cells, size_t rows, size_t columns, int32_t *sums) {
    for (size_t column = 0; column < columns; column++) {
        sums[column] = cells[column];
    }
    for (size_t row = 1; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            sums[column] += cells[row * columns + column];
        }
    }
}
