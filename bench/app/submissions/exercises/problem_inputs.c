#include "bench/app/submissions/exercises/problem_inputs.h"

#include "bench/app/input/diagnosis.h"
#include "bench/harness/base/support.h"
#include "kernels/core/shapes.h"

typedef enum {
    FILL_ANY,
    FILL_HIGHEST,
    FILL_LOWEST,
    FILL_ENDS,
    FILL_NEAR_ZERO,
    FILL_KINDS
} ValueFill;

static Range narrowed(Range range, int64_t most, const char *option, const char *name) {
    if (most < range.low) {
        die(STATUS_BAD_USAGE, "%s is too small: the contest's %s is at least %d", option, name,
            range.low);
    }
    return (Range){(int32_t)max64(range.low, -most), (int32_t)min64(range.high, most)};
}

/* A layer of codes, such as colours, has no magnitude to narrow. */
static bool holds_codes(const Field *layer) {
    return layer->limit.high < VALUE_LIMIT;
}

Limits narrow_limits(const Problem *problem, int64_t most_rows, int64_t most_columns,
                     int64_t largest_value) {
    const Field *const rows = &problem->rows, *const columns = columns_field(problem);
    if (problem->square) {
        most_rows = most_columns = min64(most_rows, most_columns);
    }
    Limits limits = {
        problem,
        narrowed((Range){rows->contest.low, rows->limit.high}, most_rows, "--max-size", rows->name),
        .columns = narrowed((Range){columns->contest.low, columns->limit.high}, most_columns,
                            "--max-size", columns->name)};
    while (problem_check_size(problem, limits.rows.high, limits.columns.high) &&
           limits.rows.high > limits.rows.low) {
        limits.rows.high--;
    }
    limits.beyond_contest =
        limits.rows.high > rows->contest.high || limits.columns.high > columns->contest.high;
    for (int32_t index = 0; index < problem->parameter_count; index++) {
        const Field *const field = &problem->parameters[index];
        limits.parameters[index] =
            narrowed(field->contest, largest_value, "--max-value", field->name);
    }
    for (int32_t layer = 0; layer < problem->layer_count; layer++) {
        const Field *const field = &problem->layers[layer];
        limits.layers[layer] =
            holds_codes(field) ? field->contest
                               : narrowed(field->contest, largest_value, "--max-value", "value");
    }
    return limits;
}

Limits contest_limits(const Problem *problem, int64_t most_rows, int64_t most_columns) {
    const Range rows = problem->rows.contest, columns = columns_field(problem)->contest;
    return narrow_limits(problem, clamp64(most_rows, rows.low, rows.high),
                         clamp64(most_columns, columns.low, columns.high), VALUE_LIMIT);
}

Limits limits_up_to(Limits limits, int64_t side) {
    limits.rows.high = (int32_t)clamp64(side, limits.rows.low, limits.rows.high);
    limits.columns.high = (int32_t)clamp64(side, limits.columns.low, limits.columns.high);
    return limits;
}

Limits own_limits(const Problem *problem) {
    Limits limits = {problem, problem->rows.limit, columns_field(problem)->limit,
                     .beyond_contest = true};
    for (int32_t index = 0; index < MOST_PARAMETERS; index++) {
        limits.parameters[index] = problem->parameters[index].limit;
    }
    for (int32_t layer = 0; layer < MOST_LAYERS; layer++) {
        limits.layers[layer] = problem->layers[layer].limit;
    }
    return limits;
}

bool within_limits(const Limits *limits, const Instance *instance) {
    const Problem *const problem = limits->problem;

    bool within =
        in_range(instance->rows, limits->rows) && in_range(instance->columns, limits->columns) &&
        !broken_cell_rule(instance, &(ParseOptions){problem, .strict = !limits->beyond_contest});
    for (int32_t index = 0; index < problem->parameter_count; index++) {
        within &= in_range(instance->parameters[index], limits->parameters[index]);
    }
    for (int32_t layer = 0; layer < problem->layer_count; layer++) {
        for (int64_t cell = 0; within && cell < instance_cells(instance); cell++) {
            within = in_range(instance_get(instance, layer, cell), limits->layers[layer]);
        }
    }
    return within;
}

static int32_t draw_value(Range range, ValueFill fill, uint64_t *random) {
    switch (fill) {
    case FILL_HIGHEST:
        return range.high;
    case FILL_LOWEST:
        return range.low;
    case FILL_ENDS:
        return random_chance(random, 50) ? range.low : range.high;
    case FILL_NEAR_ZERO:
        return random_between(random, max32(range.low, -5), min32(range.high, 5));
    default:
        return random_between(random, range.low, range.high);
    }
}

/* Styles below plain_styles() give each layer one fill. The rest are the problem's own shapes. */
static int32_t plain_styles(const Problem *problem) {
    return problem->layer_count == 1 ? FILL_KINDS : FILL_KINDS * FILL_KINDS;
}

static Instance *make_input(const Limits *limits, int32_t rows, int32_t columns, int32_t style,
                            uint64_t *random) {
    const Problem *const problem = limits->problem;
    const int32_t shape = style - plain_styles(problem);
    Instance *const instance = checked(problem_generate(
        problem, rows, problem->square ? rows : columns, max32(shape, 0), random_word(random)));
    for (int32_t layer = 0; layer < problem->layer_count; layer++) {
        const Range range = limits->layers[layer];
        const ValueFill fill =
            shape >= 0 ? FILL_ANY : (ValueFill)((layer ? style / FILL_KINDS : style) % FILL_KINDS);
        for (int64_t cell = 0; cell < instance_cells(instance); cell++) {
            if (shape < 0 || !in_range(instance_get(instance, layer, cell), range)) {
                instance_set(instance, layer, cell, draw_value(range, fill, random));
            }
        }
    }
    for (int32_t index = 0; index < problem->parameter_count; index++) {
        const ValueFill fill = (ValueFill)random_between(random, 0, FILL_KINDS - 1);
        instance->parameters[index] = draw_value(limits->parameters[index], fill, random);
    }
    if (problem->normalise) {
        (void)problem->normalise(instance);
    }
    if (!within_limits(limits, instance)) {
        instance_destroy(instance);
        return NULL;
    }
    return instance;
}

/* Reaches at most `share` of the way up the range. Most mistakes show on a tiny grid. */
static int32_t draw_side(Range range, double share, uint64_t *random) {
    const double tiny = 1 + 8 * share,
                 large = share * share * share * share * (double)min32(range.high, 150);
    return random_between(random, range.low,
                          min32(range.high, range.low + (int32_t)(tiny > large ? tiny : large)));
}

/* The largest sums of either sign, signs at random, and values at random. */
static const int32_t full_size_fills[][2] = {{FILL_HIGHEST, FILL_LOWEST},
                                             {FILL_ENDS, FILL_ENDS},
                                             {FILL_LOWEST, FILL_LOWEST},
                                             {FILL_LOWEST, FILL_HIGHEST},
                                             {FILL_ANY, FILL_ANY}};
enum { FULL_FILLS = COUNT_OF(full_size_fills), FULL_SHAPES = 5, THIN = 8 };

int64_t count_inputs(const Problem *problem, Stage stage) {
    if (stage == SMALLEST_INPUTS) {
        return plain_styles(problem);
    }
    return stage == FULL_INPUTS                       ? FULL_FILLS + FULL_SHAPES
           : stage == THIN_INPUTS && !problem->square ? THIN
                                                      : 0;
}

static int32_t draw_style(const Problem *problem, uint64_t *random) {
    if (random_chance(random, 50)) {
        return plain_styles(problem) + random_between(random, 0, problem_shape_count(problem) - 1);
    }
    return random_chance(random, 50) ? FILL_ANY
                                     : random_between(random, 0, plain_styles(problem) - 1);
}

static Instance *draw_once(const Limits *limits, TestSet set, int32_t index, uint64_t *random) {
    const Problem *const problem = limits->problem;
    const Range rows = limits->rows, columns = limits->columns;
    const int32_t plain = plain_styles(problem), style = draw_style(problem, random);
    if (set.stage == SMALLEST_INPUTS) {
        return make_input(limits, rows.low, columns.low, index, random);
    }
    if (set.stage == FULL_INPUTS && index >= 1 && index <= FULL_FILLS) {
        const int32_t *const fills = full_size_fills[index - 1];
        return make_input(limits, rows.high, columns.high,
                          (fills[0] + fills[1] * FILL_KINDS) % plain, random);
    }
    if (set.stage == FULL_INPUTS) {
        return make_input(limits, rows.high, columns.high,
                          plain + max32(0, index - FULL_FILLS) % problem_shape_count(problem),
                          random);
    }
    if (set.stage == THIN_INPUTS) {
        const int32_t step = index / 2 % 2; /* odd and even sides */
        return index % 2 ? make_input(limits, max32(rows.high - step, rows.low), columns.low, style,
                                      random)
                         : make_input(limits, min32(rows.low + step, rows.high), columns.high,
                                      style, random);
    }
    const double share = (double)index / (double)set.count;
    const int32_t row_count = draw_side(rows, share, random);
    return make_input(limits, row_count, draw_side(columns, share, random), style, random);
}

Instance *draw_input(const Limits *limits, TestSet set, int64_t index) {
    enum { ATTEMPTS = 50 };
    uint64_t random = gb_random(&set.seed) + ((uint64_t)set.stage << 56) +
                      ((uint64_t)set.side << 32) + (uint64_t)index;
    random = random_word(&random);
    Instance *instance = NULL;
    for (int32_t attempt = 0; !instance && attempt < ATTEMPTS; attempt++) {
        instance = draw_once(limits, set, (int32_t)index, &random);
    }
    return instance;
}
