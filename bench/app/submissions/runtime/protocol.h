/* What gridbench and the driver around a user's function say to each other.
 *
 * The driver reads requests on standard input. Each is a Recipe, followed by the bytes of the
 * arrays that it gives. For each it writes an Answer, followed by its parts: a Part, and then that
 * part's elements, padded to a multiple of 16 bytes. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { MOST_SIZES = 8, MOST_ARRAYS = 16, NAME_BYTES = 48 };
#define MOST_ARRAY_BYTES 2e9 /* of one call, in all */

/* Each byte of an output before the call. The expected outputs start as other garbage, so that an
 * element that nobody wrote differs. Neither is near a likely value, as an integer or as a float.
 */
enum { GARBAGE = 0xFE, OTHER_GARBAGE = 0x7B };

/* The timing offers the first four, by the names in SHAPE_NAMES. */
typedef enum {
    UNIFORM,
    CONSTANT,
    SORTED,
    EXTREMES,
    REVERSED,
    LOWEST,
    HIGHEST,
    FEW_VALUES,
    FILLS
} Fill;
#define SHAPE_NAMES "uniform", "constant", "sorted", "extremes"

/* The choices from which make() arrives at one input. */
typedef struct {
    uint64_t sizes[MOST_SIZES]; /* each is moved into the range that make() asks for */
    uint64_t oversized;         /* a bit for each size that may be above its range */
    uint64_t fill, seed;
    uint64_t given_count; /* so many arrays are given, in place of being filled */
    uint64_t given_bytes[MOST_ARRAYS];
} Recipe;

typedef enum {
    ANSWERED,
    CHANGED_INPUT, /* its one part is that array, without elements */
    BAD_EXERCISE,  /* this and the next have one part, a sentence */
    NOT_LOADED,
} AnswerKind;

typedef struct {
    uint64_t kind, part_count;
    double cpu_seconds, making_seconds; /* of the call, and of make() */
    uint64_t blocks;                    /* of code that ran, in a build that counts them */
    double relative, absolute;          /* the tolerance, or NAN for the default */
    uint64_t padding;                   /* so that the elements after it are aligned */
} Answer;

/* An answer holds the outputs. Asked to describe an input, the driver makes no call. It then gives
 * each size as its value, least and most, and each array as it was filled and as make() left it. */
typedef enum {
    INPUT = 'i',
    IN_OUT = 'b',
    OUTPUT = 'o',
    SIZE = 's',
    AS_FILLED = 'f',
    SENTENCE = 't'
} Role;
typedef enum { SIGNED = 'i', UNSIGNED = 'u', FLOATING = 'f' } ElementKind;

typedef struct {
    char name[NAME_BYTES];
    uint64_t count;
    uint32_t element_size;
    uint16_t role, kind;
} Part;

static inline size_t bytes_of(const Part *part) {
    return part->count * part->element_size;
}

static inline size_t padded(size_t bytes) {
    return (bytes + 15) / 16 * 16;
}

/* A long double holds every value of every type exactly. */
static inline long double element_at(const Part *part, const void *elements, size_t index) {
    const bool is_signed = part->kind == SIGNED;
    if (part->kind == FLOATING) {
        return part->element_size == sizeof(float)    ? ((const float *)elements)[index]
               : part->element_size == sizeof(double) ? ((const double *)elements)[index]
                                                      : ((const long double *)elements)[index];
    }
    const int unused = 64 - 8 * (int)part->element_size;
    uint64_t bits = 0;
    memcpy(&bits, (const char *)elements + index * part->element_size, part->element_size);
    return is_signed ? (long double)((int64_t)(bits << unused) >> unused) : (long double)bits;
}

static inline uint64_t bits_of(long double whole) {
    return whole < 0 ? (uint64_t)(int64_t)whole : (uint64_t)whole;
}

static inline void set_element(const Part *part, void *elements, size_t index, long double value) {
    if (part->kind != FLOATING) {
        memcpy((char *)elements + index * part->element_size, &(uint64_t){bits_of(value)},
               part->element_size);
    } else if (part->element_size == sizeof(float)) {
        ((float *)elements)[index] = (float)value;
    } else if (part->element_size == sizeof(double)) {
        ((double *)elements)[index] = (double)value;
    } else {
        ((long double *)elements)[index] = value;
    }
}

static inline double tolerance_for(const Part *part, double given) {
    return !isnan(given) ? given : part->element_size == sizeof(float) ? 1e-5 : 1e-9;
}

/* The index of the first element that is not as expected, or else the count. */
static inline size_t first_difference(const Part *part, const void *expected, const void *actual,
                                      double relative, double absolute) {
    if (part->count == 0 || memcmp(expected, actual, bytes_of(part)) == 0) {
        return part->count;
    }
    for (size_t index = 0; index < part->count; index++) {
        const long double wanted = element_at(part, expected, index),
                          found = element_at(part, actual, index);
        const long double gap = fabsl(wanted - found), scale = fmaxl(fabsl(wanted), fabsl(found));
        const bool is_close =
            part->kind == FLOATING && isfinite(gap) &&
            gap <= fmaxl(tolerance_for(part, absolute), tolerance_for(part, relative) * scale);
        if (wanted != found && !is_close && !(isnan(wanted) && isnan(found))) {
            return index;
        }
    }
    return part->count;
}
