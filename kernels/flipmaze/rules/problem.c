#include "kernels/core/shapes.h"
#include "kernels/flipmaze/flipmaze.h"

#include <math.h>
#include <stdlib.h>

typedef enum {
    UNIFORM,
    WIDE,
    TIES,
    EQUAL,
    OUTLIERS,
    MIXED,
    HIDDEN_WINS,
    PLANTED,
    SCALES,
    LOW_RANK,
    COSTLY
} Shape;
static const char *const shapes[] = {"uniform",  "wide",     "ties",        "equal",
                                     "outliers", "mixed",    "hidden-wins", "planted",
                                     "scales",   "low-rank", "costly",      NULL};

enum { CONTEST_LIMIT = 100, USUAL_COST = 20 };

/* Signed values of one kind, folded onto the non-negative faces. */
static void fill_faces(Instance *instance, ValueKind kind, uint64_t *random) {
    fill_values(instance->values, instance_cells(instance), kind, random);
    fill_values(hidden_values(instance), instance_cells(instance), kind, random);
    for (int64_t cell = 0; cell < instance_cells(instance); cell++) {
        instance->values[cell] = abs(instance->values[cell]);
        hidden_values(instance)[cell] = abs(hidden_values(instance)[cell]);
    }
}

/* Contest values. In `planted`, one secret set of flips shows the better face of most cells. */
static void fill_contest(Instance *instance, Shape shape, uint64_t *random) {
    const uint64_t row_flips = random_word(random), column_flips = random_word(random);
    for (int32_t cell = 0; cell < instance_cells(instance); cell++) {
        int32_t up = random_between(random, 1, shape == HIDDEN_WINS ? 10 : CONTEST_LIMIT);
        int32_t down = random_between(random, shape == HIDDEN_WINS ? 90 : 1, CONTEST_LIMIT);
        if (shape == TIES) {
            up = 1 + up % 2;
            down = 1 + down % 2;
        }
        const bool flipped = has_bit(row_flips, cell / instance->columns % 64) !=
                             has_bit(column_flips, cell % instance->columns % 64);
        const bool swap = shape == PLANTED && (up > down) == flipped && random_chance(random, 50);
        instance->values[cell] = swap ? down : up;
        hidden_values(instance)[cell] = swap ? up : down;
    }
}

/* One face is the limit, and the other falls short of it by up to a power of ten that the row sets.
 * The small rows hardly matter, so very many masks nearly tie. */
static void fill_scales(Instance *instance, uint64_t *random) {
    for (int32_t cell = 0; cell < instance_cells(instance); cell++) {
        int32_t most = 1;
        for (int32_t power = cell / instance->columns % 10; power > 0; power--) {
            most *= 10;
        }
        const int32_t gap = random_between(random, -most, most);
        instance->values[cell] = VALUE_LIMIT + min32(gap, 0);
        hidden_values(instance)[cell] = VALUE_LIMIT - max32(gap, 0);
    }
}

/* The faces differ by the product of a row's and a column's vector, as in a Bell inequality. Each
 * vector is near the one before, so neighbouring rows are alike. */
static void fill_low_rank(Instance *instance, uint64_t *random) {
    enum { RANK = 12, LONGEST = 100, STEP = 60 };
    int32_t row_vector[RANK] = {0};
    const uint64_t column_seed = random_word(random);
    for (int32_t row = 0; row < instance->rows; row++) {
        for (int32_t axis = 0; axis < RANK; axis++) {
            row_vector[axis] = row_vector[axis] * 3 / 4 + random_between(random, -STEP, STEP);
        }
        uint64_t columns = column_seed;
        for (int32_t cell = row * instance->columns; cell < (row + 1) * instance->columns; cell++) {
            int32_t product = 0;
            for (int32_t axis = 0; axis < RANK; axis++) {
                product += row_vector[axis] * random_between(&columns, -LONGEST, LONGEST);
            }
            instance->values[cell] = max32(product, 0);
            hidden_values(instance)[cell] = max32(-product, 0);
        }
    }
}

static int32_t cost_of(Shape shape) {
    switch (shape) {
    case TIES:
    case EQUAL:
    case SCALES:
    case LOW_RANK:
        return 0;
    case WIDE:
        return VALUE_LIMIT / CONTEST_LIMIT * USUAL_COST;
    case COSTLY:
        return CONTEST_LIMIT;
    default:
        return USUAL_COST;
    }
}

static void generate(Instance *instance, int32_t shape, uint64_t *random) {
    instance->parameters[FLIP_COST] = cost_of((Shape)shape);
    if (shape == WIDE) {
        fill_faces(instance, VALUES_UNIFORM, random);
    } else if (shape == OUTLIERS || shape == MIXED) {
        fill_faces(instance, shape == MIXED ? VALUES_MIXED : VALUES_OUTLIERS, random);
    } else if (shape == SCALES) {
        fill_scales(instance, random);
    } else if (shape == LOW_RANK) {
        fill_low_rank(instance, random);
    } else if (shape == EQUAL) {
        const int32_t value = random_between(random, 1, CONTEST_LIMIT);
        for (int64_t cell = 0; cell < instance_cells(instance); cell++) {
            instance->values[cell] = hidden_values(instance)[cell] = value;
        }
    } else {
        fill_contest(instance, (Shape)shape, random);
    }
}

static const char *check_size(int64_t rows, int64_t columns) {
    if (min64(rows, columns) > FLIPMAZE_MAX_SHORT_SIDE) {
        return "the shorter side must be at most 60";
    }
    return max64(rows, columns) > FLIPMAZE_MAX_LONG_SIDE ? "the longer side must be at most 4096"
                                                         : NULL;
}

static const char *fastest(const Instance *instance, bool *use_threads) {
    const int64_t rows = instance->rows, columns = instance->columns;
    const double masks = count_masks(rows, columns), line = (double)max64(rows, columns);
    *use_threads = masks > 2e6 && sqrt(masks) * line * line > 5e9;
    return min64(rows, columns) < 16 ? "mirror" : "bound";
}

const Problem flipmaze_problem = {
    .name = "flipmaze",
    .summary = "Flip rows and columns at a cost, then walk corner to corner over the most value.",
    .rows = {"n", .limit = {1, FLIPMAZE_MAX_LONG_SIDE}, .contest = {1, 14}},
    .columns = {"m", .limit = {1, FLIPMAZE_MAX_LONG_SIDE}, .contest = {2, 100}},
    .parameters = {{"k", .limit = {0, VALUE_LIMIT}, .contest = {0, CONTEST_LIMIT}}},
    .parameter_count = 1,
    .layers = {{"a visible value", .limit = {0, VALUE_LIMIT}, .contest = {1, CONTEST_LIMIT}},
               {"a hidden value", .limit = {0, VALUE_LIMIT}, .contest = {1, CONTEST_LIMIT}}},
    .layer_count = 2,
    .takes_arrays = true,
    .distributed = true,
    .check_size = check_size,
    .shapes = shapes,
    .generate = generate,
    .unit = "masks",
    .work = count_masks,
    .fastest = fastest,
    .moves = &flipmaze_moves,
};
