/* The order of the rows, which decides how well rotations.c prunes a structured matrix. */
#pragma once

#include "kernels/masks/sign_matrix.h"

#define order_rows PER_ISA(flipmaze_order_rows)

/* Rearranges the rows, and `labels` with them. The last stays last. False when memory runs out. */
bool order_rows(SignMatrix *matrix, int32_t *labels);
