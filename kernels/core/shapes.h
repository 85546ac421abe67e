/* Kinds of values that several generators share. */
#pragma once

#include "kernels/core/instance.h"
#include "kernels/core/random.h"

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
