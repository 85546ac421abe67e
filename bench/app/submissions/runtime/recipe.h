/* A recipe: the choices from which an exercise's make() arrives at one input. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MOST_SIZES = 8, MOST_ARRAYS = 16 };
#define MOST_ARRAY_BYTES 2e9 /* of one call, in all */

/* What a size is counted from. Its range may depend on earlier sizes, and is known only to make().
 */
typedef enum { FROM_ZERO, FROM_LEAST, DOWN_FROM_MOST, EQUAL_TO_EARLIER } Anchor;

typedef enum {
    UNIFORM,
    CONSTANT,
    SORTED,
    EXTREMES,
    EQUAL, /* uniform, but every array starts with the same draws */
    LOWEST,
    HIGHEST,
    REVERSED,
    FEW_VALUES,
    PLAIN_FILLS,
    MIDDLING = PLAIN_FILLS, /* from the middle half of the range */
    ALL_SPECIAL,            /* the recipe's special value */
    SOME_SPECIAL,           /* that and its two neighbours, among uniform values */
} Fill;

/* The timing offers the first fills by these names. */
#define SHAPE_NAMES "uniform", "constant", "sorted", "extremes", "equal", "lowest", "highest"

/* What one element becomes, once its array is filled. */
typedef enum {
    NOT_ODD,
    ODD_LOWEST,
    ODD_HIGHEST,
    ODD_ABOVE,
    ODD_BELOW,
    ODD_RANDOM,
    ODD_SPECIAL
} Oddity;

typedef struct {
    uint64_t sizes[MOST_SIZES]; /* each is moved into the range that make() asks for */
    uint8_t anchors[MOST_SIZES];
    uint64_t oversized; /* a bit for each size that may be above its range */
    uint64_t fill;
    uint64_t seed; /* of the values, of where the arrays lie, and of the outputs' garbage */

    uint64_t oddity;
    uint64_t odd_arrays;  /* a bit for each array that is filled */
    int64_t odd_index;    /* modulo the array's length, so that -1 is the last */
    long double special;  /* a value that the code compares with */
    int32_t special_step; /* 1 or -1 for its neighbour above or below */

    bool seeks;   /* where gb_assume() leaves the input out, other seeds are tried */
    bool is_tame; /* its arrays are aligned as for the timing */

    uint64_t given_count; /* so many arrays are given, in place of being filled */
    uint64_t given_bytes[MOST_ARRAYS];
} Recipe;

/* The seed's lowest digits choose these, so that a saved input has them too. */
typedef enum { AT_THE_END, AT_THE_START, MISALIGNED, PLACEMENTS } Placement;

static inline Placement placement_of(uint64_t seed) {
    return (Placement)(seed % PLACEMENTS);
}

static inline uint64_t with_placement(uint64_t seed, uint64_t placement) {
    return seed / 4 / PLACEMENTS * PLACEMENTS + placement % PLACEMENTS;
}
