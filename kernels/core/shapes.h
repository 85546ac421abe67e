/* Seeded random values for the generators. Integer arithmetic only, so every machine agrees. */
#pragma once

#include "kernels/core/instance.h"

#include <gridbench.h>

static inline int32_t random_between(uint64_t *random, int32_t low, int32_t high) {
    return (int32_t)(low + (int64_t)(gb_random(random) % (uint64_t)((int64_t)high - low + 1)));
}

static inline bool random_chance(uint64_t *random, int32_t percent) {
    return random_between(random, 0, 99) < percent;
}

/* Kinds of signed values. A problem's shapes start with these, in this order. */
typedef enum {
    VALUES_UNIFORM,  /* anywhere within the limit */
    VALUES_SMALL,    /* within 100 of zero */
    VALUES_TIES,     /* three large multiples of one number, so that many choices score alike */
    VALUES_EQUAL,    /* one large value everywhere */
    VALUES_OUTLIERS, /* small, but for a few near the limit */
    VALUES_MIXED,    /* every magnitude is equally likely */
    VALUES_NEGATIVE,
    VALUES_EXTREME, /* only the two limits */
    VALUE_KIND_COUNT,
} ValueKind;

#define VALUE_KIND_NAMES                                                                           \
    "uniform", "small", "ties", "equal", "outliers", "mixed", "negative", "extreme"

void fill_values(int32_t *values, int64_t count, ValueKind kind, uint64_t *random);
