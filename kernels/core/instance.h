/* One input of one problem: its grids as plain row-major arrays. The problem declares what its
 * parameters and layers are, and its header names them. */
#pragma once

#include "kernels/core/arithmetic.h"

typedef struct Problem Problem;

enum {
    VALUE_LIMIT = 1000000000,
    INSTANCE_PADDING = 64, /* zeroed cells after each grid, so vector loads may overshoot */
    MOST_PARAMETERS = 2,
    MOST_LAYERS = 4,
    MOST_HEADER_FIELDS = 2 + MOST_PARAMETERS,
};

typedef struct {
    const Problem *problem;
    int32_t rows, columns;
    int32_t parameters[MOST_PARAMETERS]; /* the header's numbers after the size */
    union {
        void *layers[MOST_LAYERS]; /* of int32_t, or of uint8_t where the field says so */
        int32_t *values;           /* layer 0 */
    };
} Instance;

/* Leaves the cells unset. NULL when memory runs out. */
Instance *instance_create(const Problem *problem, int32_t rows, int32_t columns);
void instance_destroy(Instance *instance);

/* To and from the numbers that start an input. */
Instance *instance_from_header(const Problem *problem, const int32_t header[MOST_HEADER_FIELDS]);
void instance_header(const Instance *instance, int32_t header[MOST_HEADER_FIELDS]);

static inline int64_t instance_cells(const Instance *instance) {
    return (int64_t)instance->rows * instance->columns;
}

int32_t instance_get(const Instance *instance, int32_t layer, int64_t cell);
void instance_set(Instance *instance, int32_t layer, int64_t cell, int32_t value);
size_t layer_bytes(const Instance *instance, int32_t layer);
