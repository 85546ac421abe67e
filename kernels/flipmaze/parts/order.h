/* The order of the rows, which decides how well rotations.c prunes a structured matrix. */
#pragma once

#include "kernels/masks/sign_matrix.h"

#define order_rows PER_ISA(flipmaze_order_rows)

/* Rearranges the rows, and `labels` with them. The last stays last. `good_norm` is one that some
 * mask reaches. The order depends on these alone, so all threads find the same. False when memory
 * runs out. */
bool order_rows(SignMatrix *matrix, int32_t *labels, int64_t good_norm);
