/* What an exercise's make() asks for, as far as its sizes go. */
#pragma once

#include "bench/app/submissions/exercises/exercise.h"

enum { SIDE_POWERS = 62 };

typedef struct {
    size_t count;
    /* A range may depend on an earlier size. These are its widest ends. */
    uint64_t least[MOST_SIZES], most[MOST_SIZES];
    uint64_t full[MOST_SIZES]; /* the sizes of the largest input */
    bool is_dependent[MOST_SIZES];
    size_t filled_arrays;
    double bytes[SIDE_POWERS]; /* of the arrays, when no size is above that power of two */
} Outline;

static inline const Outline *outline_of(const Exercise *exercise) {
    return exercise->data;
}

static inline uint64_t top_of(const Outline *outline, size_t size, int64_t side) {
    const uint64_t top =
        outline->most[size] < (uint64_t)side ? outline->most[size] : (uint64_t)side;
    return top > outline->least[size] ? top : outline->least[size];
}

/* How many of each size's smallest values are tried in every combination. */
uint64_t small_values(const Outline *outline);

double bytes_up_to(const Exercise *exercise, int64_t side);

/* Asks the exercise's reference, and sets the outline and the sides. Dies if the exercise has no
 * output, or leaves out nearly all inputs. */
void find_outline(Exercise *exercise);
