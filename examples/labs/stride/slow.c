/* Cause: memory. Each step down a column lands in another cache line. */
#include <stddef.h>
#include <stdint.h>

void sum_columns(const int32_t *cells, size_t rows, size_t columns, int32_t *sums) {
    for (size_t column = 0; column < columns; column++) {
        int32_t sum = 0;
        for (size_t row = 0; row < rows; row++) {
            sum += cells[row * columns + column];
        }
        sums[column] = sum;
    }
}
