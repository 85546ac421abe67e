/* Operation counts of the mask searches, which enumerate the shorter side. */
#pragma once

#include <stdint.h>

double count_masks(int64_t rows, int64_t columns);
double masks_times_line(int64_t rows, int64_t columns);
double masks_times_cells(int64_t rows, int64_t columns);
