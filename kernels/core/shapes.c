#include "kernels/core/shapes.h"

enum { SMALL_LIMIT = 100, OUTLIER_COUNT = 3 };

static int32_t draw_value(ValueKind kind, int32_t large, uint64_t *random) {
    switch (kind) {
    case VALUES_SMALL:
    case VALUES_OUTLIERS:
        return random_between(random, -SMALL_LIMIT, SMALL_LIMIT);
    case VALUES_TIES:
        return random_between(random, -1, 1) * large;
    case VALUES_EQUAL:
        return large;
    case VALUES_MIXED: {
        const int32_t magnitude = VALUE_LIMIT >> random_between(random, 0, 29);
        return random_between(random, -magnitude, magnitude);
    }
    case VALUES_NEGATIVE:
        return random_between(random, -VALUE_LIMIT, -1);
    case VALUES_EXTREME:
        return random_chance(random, 50) ? VALUE_LIMIT : -VALUE_LIMIT;
    default:
        return random_between(random, -VALUE_LIMIT, VALUE_LIMIT);
    }
}

void fill_values(int32_t *values, int64_t count, ValueKind kind, uint64_t *random) {
    const int32_t large = random_between(random, VALUE_LIMIT / 2, VALUE_LIMIT);
    for (int64_t index = 0; index < count; index++) {
        values[index] = draw_value(kind, large, random);
    }
    for (int32_t outlier = 0; kind == VALUES_OUTLIERS && outlier < OUTLIER_COUNT; outlier++) {
        const int32_t index = random_between(random, 0, (int32_t)count - 1);
        values[index] = random_between(random, -VALUE_LIMIT, VALUE_LIMIT);
    }
}
