/* An order of the rows in which rotations.c prunes a dense, structured matrix well. */
#pragma once

#include "kernels/masks/sign_matrix.h"

#define order_rows PER_ISA(flipmaze_order_rows)

/* order[place] = the row to put there. The last row stays last. */
void order_rows(const SignMatrix *matrix, int32_t *order);
