#include "kernels/core/shapes.h"
#include "kernels/signpath/signpath.h"

enum { MAX_CELLS = 400000000 };
enum { SHAPE_ALL_WHITE = VALUE_KIND_COUNT, SHAPE_ALL_BLACK };
static const char *const shapes[] = {VALUE_KIND_NAMES, "all-white", "all-black", NULL};

static void generate(Instance *instance, int32_t shape, uint64_t *random) {
    const ValueKind kind = shape < VALUE_KIND_COUNT ? (ValueKind)shape : VALUES_UNIFORM;
    fill_values(instance->values, instance_cells(instance), kind, random);
    for (int64_t cell = 0; cell < instance_cells(instance); cell++) {
        instance->black[cell] =
            shape < VALUE_KIND_COUNT ? has_bit(gb_random(random), 0) : shape == SHAPE_ALL_BLACK;
    }
    instance->black[0] = 0;
}

static const char *check_size(int64_t rows, int64_t columns) {
    return rows > MAX_CELLS / columns ? "N * M must be at most 400,000,000" : NULL;
}

static const char *check_contest(const Instance *instance) {
    return instance->black[0] ? "the contest has a white start, found a black one" : NULL;
}

static const char *normalise(Instance *instance) {
    const bool was_black = instance->black[0];
    instance->black[0] = 0;
    return was_black ? "the start is black; its colour has no effect" : NULL;
}

double signpath_cells(int64_t rows, int64_t columns) {
    return (double)rows * (double)columns;
}

static const char *fastest(int64_t rows, int64_t columns, bool *use_threads) {
    *use_threads = rows >= 256 && columns >= 1024 && rows * columns >= 50000000;
    if (*use_threads) {
        return "openmp";
    }
    return columns < 4 ? "rolling" : "simd";
}

const Problem signpath_problem = {
    .name = "signpath",
    .summary = "Roll a ball right and down; it adds each cell's value, and black cells negate it.",
    .header = {{"N", {1, MAX_CELLS}, {1, 1000}}, {"M", {1, MAX_CELLS}, {1, 1000}}},
    .header_count = 2,
    .layers = {{"a value", {-VALUE_LIMIT, VALUE_LIMIT}, {-VALUE_LIMIT, VALUE_LIMIT}},
               {"a colour", {0, 1}, {0, 1}}},
    .layer_count = 2,
    .contest_limits_assumed = true,
    .check_size = check_size,
    .check_contest = check_contest,
    .normalise = normalise,
    .shapes = shapes,
    .generate = generate,
    .unit = "cells",
    .work = signpath_cells,
    .fastest = fastest,
    .moves = &signpath_moves,
};
