#include "kernels/masks/growth.h"

#include "kernels/core/arithmetic.h"

double count_masks(int64_t rows, int64_t columns) {
    return (double)bit((int32_t)min64(rows, columns));
}

double masks_times_line(int64_t rows, int64_t columns) {
    return count_masks(rows, columns) * (double)max64(rows, columns);
}

double masks_times_cells(int64_t rows, int64_t columns) {
    return count_masks(rows, columns) * (double)(rows * columns);
}
