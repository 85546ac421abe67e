#include "kernels/core/instance.h"

#include "kernels/core/memory.h"
#include "kernels/core/problem.h"

#include <string.h>

static void *allocate_layer(int64_t cells, size_t cell_size) {
    char *const layer = allocate_bulk(cells + INSTANCE_PADDING, cell_size);
    if (layer) {
        memset(layer + (size_t)cells * cell_size, 0, INSTANCE_PADDING * cell_size);
    }
    return layer;
}

Instance *instance_create(const Problem *problem, int32_t rows, int32_t columns) {
    Instance *const instance = malloc(sizeof *instance);
    if (!instance) {
        return NULL;
    }
    *instance = (Instance){.problem = problem, .rows = rows, .columns = columns};
    const int64_t cells = instance_cells(instance);
    instance->values = allocate_layer(cells, sizeof(int32_t));
    if (problem->layer_count == 2 && problem->layers[1].limit.high == 1) {
        instance->black = allocate_layer(cells, sizeof(uint8_t));
    } else if (problem->layer_count == 2) {
        instance->hidden = allocate_layer(cells, sizeof(int32_t));
    }
    if (!instance->values || (problem->layer_count == 2 && !instance->black && !instance->hidden)) {
        instance_destroy(instance);
        return NULL;
    }
    return instance;
}

void instance_destroy(Instance *instance) {
    if (instance) {
        free(instance->values);
        free(instance->hidden);
        free(instance->black);
        free(instance);
    }
}

int32_t instance_get(const Instance *instance, int32_t layer, int64_t cell) {
    if (layer == 0) {
        return instance->values[cell];
    }
    return instance->black ? instance->black[cell] : instance->hidden[cell];
}

void instance_set(Instance *instance, int32_t layer, int64_t cell, int32_t value) {
    if (layer == 0) {
        instance->values[cell] = value;
    } else if (instance->black) {
        instance->black[cell] = (uint8_t)value;
    } else {
        instance->hidden[cell] = value;
    }
}

int64_t instance_bytes(const Instance *instance) {
    return instance_cells(instance) * (4 + (instance->hidden ? 4 : 0) + (instance->black ? 1 : 0));
}

enum { LONGEST_NUMBER = 12 };

static char *append_number(char *end, int32_t value, char separator) {
    char reversed[LONGEST_NUMBER];
    int32_t length = 0;
    for (int64_t rest = abs64(value); rest > 0 || length == 0; rest /= 10) {
        reversed[length++] = (char)('0' + rest % 10);
    }
    if (value < 0) {
        *end++ = '-';
    }
    while (length > 0) {
        *end++ = reversed[--length];
    }
    *end++ = separator;
    return end;
}

bool instance_format(const Instance *instance,
                     bool (*write)(void *sink, const char *text, size_t length), void *sink) {
    const Problem *const problem = instance->problem;
    const int32_t header[] = {instance->rows, instance->columns, instance->cost};
    char buffer[1 << 14];
    char *end = buffer;
    for (int32_t field = 0; field < min32(problem->header_count, HEADER_FIELDS); field++) {
        end = append_number(end, header[field], field + 1 < problem->header_count ? ' ' : '\n');
    }
    for (int32_t layer = 0; layer < problem->layer_count; layer++) {
        for (int64_t cell = 0, column = 1; cell < instance_cells(instance); cell++, column++) {
            column = column == instance->columns ? 0 : column;
            end = append_number(end, instance_get(instance, layer, cell), column ? ' ' : '\n');
            if (end + LONGEST_NUMBER > buffer + sizeof buffer) {
                if (!write(sink, buffer, (size_t)(end - buffer))) {
                    return false;
                }
                end = buffer;
            }
        }
    }
    return write(sink, buffer, (size_t)(end - buffer));
}
