/* The readers' one promise: each gives what the fallback alone would. */
#pragma once

#include "bench/app/input/parse.h"
#include "kernels/core/registry.h"

#include <string.h>

static inline bool give_up(Cursor *cursor, int32_t *values, int64_t count, Range range) {
    return false;
}

static inline bool same_instance(const Instance *a, const Instance *b) {
    if (!a || !b) {
        return a == b;
    }
    bool same = a->rows == b->rows && a->columns == b->columns &&
                memcmp(a->parameters, b->parameters, sizeof a->parameters) == 0;
    for (int32_t layer = 0; layer < a->problem->layer_count; layer++) {
        for (int64_t cell = 0; same && cell < instance_cells(a); cell++) {
            same = instance_get(a, layer, cell) == instance_get(b, layer, cell);
        }
    }
    return same;
}

/* The first reader that differs from the fallback, or NULL. */
static inline const Build *dissenting_reader(const Problem *problem, const char *text,
                                             size_t length, bool strict) {
    static const Reader none = {"leave everything to the fallback", give_up};
    Diagnosis expected, actual;
    Instance *const reference =
        parse_instance(text, length, &(ParseOptions){problem, &none, strict}, &expected);
    const Build *dissenter = NULL;
    for (const Build *build = builds; build->ladder && !dissenter; build++) {
        if (build->reader && isa_available(build->isa)) {
            Instance *const instance = parse_instance(
                text, length, &(ParseOptions){problem, build->reader, strict}, &actual);
            dissenter =
                same_instance(reference, instance) && strcmp(expected.message, actual.message) == 0
                    ? NULL
                    : build;
            instance_destroy(instance);
        }
    }
    instance_destroy(reference);
    return dissenter;
}
