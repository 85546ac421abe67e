#include "kernels/core/shapes.h"
#include "kernels/rectangle/rectangle.h"

enum { PLANTED = VALUE_KIND_COUNT, POSITIVE, LOW_RANK, DIAGONAL, STAIRCASE };
static const char *const shapes[] = {VALUE_KIND_NAMES, "planted",   "positive", "low-rank",
                                     "diagonal",       "staircase", NULL};

/* Hides one mask under which every column balances to within a few units. */
static void plant_balance(Instance *instance, uint64_t *random) {
    const int32_t side = instance->rows;
    const uint64_t mask = random_word(random);
    for (int32_t column = 0; column < side; column++) {
        int32_t sum = 0;
        for (int32_t row = 0; row < side; row++) {
            const int32_t target = row + 1 < side
                                       ? random_between(random, -VALUE_LIMIT / 2, VALUE_LIMIT / 2)
                                       : random_between(random, -9, 9);
            instance->values[row * side + column] =
                has_bit(mask, row) ? sum - target : target - sum;
            sum = target;
        }
    }
}

/* Each row is a multiple of one row plus a multiple of another. */
static void fill_low_rank(Instance *instance, uint64_t *random) {
    enum { RANK = 2, LARGEST = 1000 };
    const int32_t side = instance->rows;
    memset(instance->values, 0, (size_t)instance_cells(instance) * sizeof *instance->values);
    for (int32_t axis = 0; axis < RANK; axis++) {
        int32_t pattern[RECTANGLE_MAX_SIDE];
        for (int32_t column = 0; column < side; column++) {
            pattern[column] = random_between(random, -LARGEST, LARGEST);
        }
        for (int32_t row = 0; row < side; row++) {
            const int32_t multiple = random_between(random, -LARGEST, LARGEST);
            for (int32_t column = 0; column < side; column++) {
                instance->values[row * side + column] += multiple * pattern[column];
            }
        }
    }
}

/* Each column has one value down to the diagonal, and another below it. */
static void fill_staircase(Instance *instance, uint64_t *random) {
    const int32_t side = instance->rows;
    for (int32_t column = 0; column < side; column++) {
        const int32_t above = random_between(random, 5, 9), below = random_between(random, 1, 4);
        for (int32_t row = 0; row < side; row++) {
            instance->values[row * side + column] = row <= column ? above : below;
        }
    }
}

/* Values from 1 to `largest`, with `extra` more on the diagonal. */
static void fill_positive(Instance *instance, int32_t largest, int32_t extra, uint64_t *random) {
    for (int32_t cell = 0; cell < instance_cells(instance); cell++) {
        instance->values[cell] =
            random_between(random, 1, largest) + (cell % (instance->rows + 1) == 0 ? extra : 0);
    }
}

static void generate(Instance *instance, int32_t shape, uint64_t *random) {
    switch (shape) {
    case PLANTED:
        plant_balance(instance, random);
        break;
    case POSITIVE:
        fill_positive(instance, 100, 0, random);
        break;
    case LOW_RANK:
        fill_low_rank(instance, random);
        break;
    case DIAGONAL:
        fill_positive(instance, 9, 100, random);
        break;
    case STAIRCASE:
        fill_staircase(instance, random);
        break;
    default:
        fill_values(instance->values, instance_cells(instance), (ValueKind)shape, random);
    }
}

static const char *check_size(int64_t rows, int64_t columns) {
    return max64(rows, columns) > RECTANGLE_MAX_SIDE ? "N must be at most 56" : NULL;
}

static const char *fastest(const Instance *instance, bool *use_threads) {
    const int32_t side = instance->rows;
    *use_threads = side >= 33;
    if (side < 16) {
        return side < 5 ? "gray" : "screen";
    }
    if (side <= 18) {
        return "sieve";
    }
    return side < 20 ? "bound" : "race";
}

const Problem rectangle_problem = {
    .name = "rectangle",
    .summary = "Paint rows, then your opponent paints columns; you score the cells painted once.",
    .rows = {"N", .limit = {1, RECTANGLE_MAX_SIDE}, .contest = {1, 18}},
    .square = true,
    .layers = {{"a value", .limit = {-VALUE_LIMIT, VALUE_LIMIT},
                .contest = {-VALUE_LIMIT, VALUE_LIMIT}}},
    .layer_count = 1,
    .distributed = true,
    .check_size = check_size,
    .shapes = shapes,
    .generate = generate,
    .unit = "masks",
    .work = count_masks,
    .fastest = fastest,
    .moves = &rectangle_moves,
};
