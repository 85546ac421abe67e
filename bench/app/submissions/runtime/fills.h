/* Filling one array with values from its range, as a recipe says. */
#pragma once

#include "protocol.h"

#include <float.h>
#include <gridbench.h>

typedef struct {
    Part part;
    void *elements;
    long double least, most;
    size_t alignment; /* that gb_align() asked for, or 0 */
    size_t *length;   /* of a GB_OUTPUT_UP_TO, or NULL */
} Array;

/* How far up its range an element lies, as a fraction of 2^64. */
static inline uint64_t draw_place(Fill fill, size_t index, uint64_t step, uint64_t constant,
                                  uint64_t *random) {
    const uint64_t noise = gb_random(random);
    switch (fill) {
    case CONSTANT:
        return constant;
    case SORTED:
        return index * step + noise % step;
    case REVERSED:
        return ~(index * step + noise % step);
    case EXTREMES:
        return noise & 1 ? UINT64_MAX : 0;
    case LOWEST:
        return 0;
    case HIGHEST:
        return UINT64_MAX;
    case FEW_VALUES:
        return (constant | 1) * (noise % 3 + 1);
    case MIDDLING:
        return UINT64_MAX / 4 + noise / 2;
    default:
        return noise;
    }
}

static inline void set_within_range(const Array *array, size_t index, long double value) {
    set_element(&array->part, array->elements, index,
                value > array->most     ? array->most
                : value >= array->least ? value
                                        : array->least);
}

/* The next value of the array's type, up for a direction of 1 and down for -1. */
static inline long double neighbour_of(const Part *part, long double value, int direction) {
    if (part->kind != FLOATING || direction == 0) {
        return value + direction;
    }
    const float towards = direction > 0 ? INFINITY : -INFINITY;
    return part->element_size == sizeof(float)    ? nextafterf((float)value, towards)
           : part->element_size == sizeof(double) ? nextafter((double)value, towards)
                                                  : nextafterl(value, towards);
}

static inline void fill_evenly(const Array *array, Fill fill, uint64_t *random) {
    const Part part = array->part;
    char *const elements = array->elements;
    const uint64_t constant = gb_random(random);
    const uint64_t step = UINT64_MAX / (part.count ? part.count : 1);
    const bool is_whole = part.kind != FLOATING;
    const uint64_t first = is_whole ? bits_of(array->least) : 0;
    const uint64_t span = is_whole ? bits_of(array->most) - first : 0;
    uint64_t state = *random;
    for (size_t index = 0; index < part.count; index++) {
        const uint64_t place = draw_place(fill, index, step, constant, &state);
        const uint64_t bits = first + (uint64_t)(((unsigned __int128)place * span + place) >> 64);
        if (!is_whole) {
            const long double share = (long double)place / (long double)UINT64_MAX;
            set_element(&part, elements, index, array->least * (1 - share) + array->most * share);
        } else if (part.element_size == sizeof(uint8_t)) {
            elements[index] = (char)bits;
        } else if (part.element_size == sizeof(uint32_t)) {
            memcpy(elements + index * sizeof(uint32_t), &bits, sizeof(uint32_t));
        } else {
            memcpy(elements + index * part.element_size, &bits, part.element_size);
        }
    }
    *random = state;
}

static inline void add_special_values(const Array *array, const Recipe *recipe, uint64_t random) {
    for (size_t index = 0; index < array->part.count; index++) {
        const int choice =
            recipe->fill == ALL_SPECIAL ? 1 + recipe->special_step : (int)(gb_random(&random) % 6);
        if (choice < 3) {
            set_within_range(array, index, neighbour_of(&array->part, recipe->special, choice - 1));
        }
    }
}

static inline long double odd_value(const Array *array, const Recipe *recipe, long double usual) {
    uint64_t random = ~recipe->seed;
    switch (recipe->oddity) {
    case ODD_LOWEST:
        return array->least;
    case ODD_HIGHEST:
        return array->most;
    case ODD_ABOVE:
        return neighbour_of(&array->part, usual, usual < array->most ? 1 : -1);
    case ODD_BELOW:
        return neighbour_of(&array->part, usual, usual > array->least ? -1 : 1);
    case ODD_RANDOM:
        return array->least +
               (array->most / 2 - array->least / 2) * (long double)gb_random(&random) * 0x1p-63L;
    default:
        return neighbour_of(&array->part, recipe->special, recipe->special_step);
    }
}

/* `number` counts the arrays that are filled. */
static inline void fill_array(const Array *array, const Recipe *recipe, size_t number,
                              uint64_t *random) {
    if (recipe->fill == EQUAL) {
        *random = recipe->seed;
    }
    fill_evenly(array, (Fill)recipe->fill, random);
    if (recipe->fill == ALL_SPECIAL || recipe->fill == SOME_SPECIAL) {
        add_special_values(array, recipe, *random);
    }
    if (recipe->oddity != NOT_ODD && recipe->odd_arrays >> number & 1 && array->part.count > 0) {
        const int64_t count = (int64_t)array->part.count;
        const size_t index = (size_t)((recipe->odd_index % count + count) % count);
        set_within_range(
            array, index,
            odd_value(array, recipe, element_at(&array->part, array->elements, index)));
    }
}

/* Leaves the random state as filling the array would: one draw, and one for each element. */
static inline void skip_filling(const Array *array, uint64_t *random) {
    uint64_t step = 0;
    (void)gb_random(&step);
    *random += step * (array->part.count + 1);
}

/* Missing elements are 0, and each is moved into the range, if there is one. */
static inline void fill_from_bytes(const Array *array, const char *given, size_t given_bytes) {
    const size_t bytes = bytes_of(&array->part);
    memset(array->elements, 0, bytes);
    memcpy(array->elements, given, given_bytes < bytes ? given_bytes : bytes);
    for (size_t index = 0; isfinite(array->least) && index < array->part.count; index++) {
        const long double value = element_at(&array->part, array->elements, index);
        if (!(value >= array->least && value <= array->most)) {
            set_within_range(array, index, value);
        }
    }
}

/* Moves each element by NUDGE units in its last place: up, or for a later mode up or down. */
static inline void nudge_array(const Array *array, uint64_t mode, uint64_t *random) {
    const Part *const part = &array->part;
    const long double unit = part->element_size == sizeof(float) ? FLT_EPSILON : DBL_EPSILON;
    for (size_t index = 0; part->kind == FLOATING && index < part->count; index++) {
        const long double value = element_at(part, array->elements, index);
        const long double step = fabsl(value) * unit * NUDGE;
        set_within_range(array, index,
                         mode == NUDGING || gb_random(random) & 1 ? value + step : value - step);
    }
}
