/* Branch and bound for a sign matrix's least norm, over the same tasks as a lane scan. */
#pragma once

#include "kernels/masks/sign_matrix.h"
#include "kernels/vector/lanes.h"

#define sign_tree_open PER_ISA(rectangle_sign_tree_open)
#define sign_tree_start PER_ISA(rectangle_sign_tree_start)
#define sign_tree_search PER_ISA(rectangle_sign_tree_search)

typedef struct SignTree SignTree;

/* For LANE_16, no row's or column's magnitudes may add up to more than INT16_MAX; any other kind
 * means wide lanes. NULL when memory runs out. Release with free(). */
SignTree *sign_tree_open(const SignMatrix *matrix, LaneKind kind, int32_t inner_bits);

void sign_tree_start(SignTree *tree, int64_t task);

typedef enum { TREE_PAUSED, TREE_FINISHED, TREE_ABANDONED /* by the filter */ } TreeEnd;

/* Goes on with the task. Adds its vector operations to *operations, and pauses beyond `most`. */
TreeEnd sign_tree_search(SignTree *tree, Filter *filter, int64_t most, int64_t *operations);
