#include "kernels/core/instance.h"

#include "kernels/core/memory.h"
#include "kernels/core/problem.h"

#include <string.h>

static size_t cell_size(const Instance *instance, int32_t layer) {
    return instance->problem->layers[layer].in_bytes ? sizeof(uint8_t) : sizeof(int32_t);
}

size_t layer_bytes(const Instance *instance, int32_t layer) {
    return (size_t)instance_cells(instance) * cell_size(instance, layer);
}

Instance *instance_create(const Problem *problem, int32_t rows, int32_t columns) {
    Instance *const instance = malloc(sizeof *instance);
    if (!instance) {
        return NULL;
    }
    *instance = (Instance){.problem = problem, .rows = rows, .columns = columns};
    for (int32_t layer = 0; layer < problem->layer_count; layer++) {
        const size_t size = cell_size(instance, layer);
        char *const cells = allocate_bulk(instance_cells(instance) + INSTANCE_PADDING, size);
        if (!cells) {
            instance_destroy(instance);
            return NULL;
        }
        memset(cells + layer_bytes(instance, layer), 0, INSTANCE_PADDING * size);
        instance->layers[layer] = cells;
    }
    return instance;
}

void instance_destroy(Instance *instance) {
    for (int32_t layer = 0; instance && layer < MOST_LAYERS; layer++) {
        free(instance->layers[layer]);
    }
    free(instance);
}

Instance *instance_from_header(const Problem *problem, const int32_t header[MOST_HEADER_FIELDS]) {
    const int32_t sides = side_count(problem);
    Instance *const instance = instance_create(problem, header[0], header[sides - 1]);
    if (instance) {
        memcpy(instance->parameters, header + sides, sizeof instance->parameters);
    }
    return instance;
}

void instance_header(const Instance *instance, int32_t header[MOST_HEADER_FIELDS]) {
    const int32_t sides = side_count(instance->problem);
    header[0] = instance->rows;
    header[sides - 1] = instance->columns;
    memcpy(header + sides, instance->parameters, sizeof instance->parameters);
}

int32_t instance_get(const Instance *instance, int32_t layer, int64_t cell) {
    const void *const cells = instance->layers[layer];
    return instance->problem->layers[layer].in_bytes ? ((const uint8_t *)cells)[cell]
                                                     : ((const int32_t *)cells)[cell];
}

void instance_set(Instance *instance, int32_t layer, int64_t cell, int32_t value) {
    if (instance->problem->layers[layer].in_bytes) {
        ((uint8_t *)instance->layers[layer])[cell] = (uint8_t)value;
    } else {
        ((int32_t *)instance->layers[layer])[cell] = value;
    }
}
