/* One input of one problem: its grids as plain row-major arrays. */
#pragma once

#include "kernels/core/arithmetic.h"

typedef struct Problem Problem;

enum {
    VALUE_LIMIT = 1000000000,
    INSTANCE_PADDING = 64, /* zeroed cells after each grid, so vector loads may overshoot */
};

typedef struct {
    const Problem *problem;
    int32_t rows, columns;
    int32_t cost;    /* the header's third number, where there is one */
    int32_t *values; /* layer 0 */
    int32_t *hidden; /* layer 1, where it holds numbers */
    uint8_t *black;  /* layer 1, where it holds flags */
} Instance;

/* Leaves the cells unset. NULL when memory runs out. */
Instance *instance_create(const Problem *problem, int32_t rows, int32_t columns);
void instance_destroy(Instance *instance);

static inline int64_t instance_cells(const Instance *instance) {
    return (int64_t)instance->rows * instance->columns;
}

int32_t instance_get(const Instance *instance, int32_t layer, int64_t cell);
void instance_set(Instance *instance, int32_t layer, int64_t cell, int32_t value);
int64_t instance_bytes(const Instance *instance);

/* Passes the instance, in the judge's format, to `write` piece by piece. False if that fails. */
bool instance_format(const Instance *instance,
                     bool (*write)(void *sink, const char *text, size_t length), void *sink);
