/* Branch and bound for a sign matrix's least norm, over the same tasks as a lane scan. */
#pragma once

#include "kernels/masks/sign_matrix.h"
#include "kernels/vector/lanes.h"

#define sign_tree_open PER_ISA(rectangle_sign_tree_open)
#define sign_tree_task PER_ISA(rectangle_sign_tree_task)

typedef struct SignTree SignTree;

/* For LANE_16, no row's or column's magnitudes may add up to more than INT16_MAX; any other kind
 * means wide lanes. NULL when memory runs out. Release with free(). */
SignTree *sign_tree_open(const SignMatrix *matrix, LaneKind kind, int32_t inner_bits);

/* Adds its vector operations to *operations. False if the filter abandons the task. */
bool sign_tree_task(SignTree *tree, int64_t task, Filter *filter, int64_t *operations);
