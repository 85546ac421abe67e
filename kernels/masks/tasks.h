/* Cutting the masks into tasks, which threads and ranks share and which progress counts. */
#pragma once

#include "kernels/core/arithmetic.h"

/* Task t covers the masks from t << inner_bits up to the next task's. */
typedef struct {
    int32_t inner_bits;
    int64_t count;
} MaskTasks;

static inline MaskTasks split_masks(int32_t mask_bits, int32_t most_inner_bits) {
    const int32_t inner_bits = min32(mask_bits, most_inner_bits);
    return (MaskTasks){inner_bits, (int64_t)bit(mask_bits - inner_bits)};
}

static inline uint64_t first_mask(MaskTasks tasks, int64_t task) {
    return (uint64_t)task << tasks.inner_bits;
}

/* For scalar loops: 32 tasks or more to share out, unless they would be too short to repay their
 * start. */
static inline MaskTasks scalar_tasks(int32_t mask_bits) {
    return split_masks(mask_bits, (int32_t)clamp64(mask_bits - 5, 8, 12));
}

enum { VECTOR_TASK_BITS = 18 };

/* For vector loops: about four tasks a thread, each of one whole block of lanes at least. */
static inline MaskTasks vector_tasks(int32_t mask_bits, int32_t threads) {
    const int32_t task_bits = threads == 1 ? 0 : 34 - __builtin_clz((uint32_t)threads - 1);
    return split_masks(mask_bits, (int32_t)clamp64(mask_bits - task_bits, 9, VECTOR_TASK_BITS));
}
