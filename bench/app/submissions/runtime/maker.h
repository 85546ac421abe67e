/* The maker behind gb_size() and GB_INPUT(): it follows a recipe. The driver uses it for the
 * checks, and gridbench for the timing, so both get the same inputs. */
#pragma once

#include "protocol.h"

#include <gridbench.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    Part part;
    void *elements;
} Array;

typedef struct Maker Maker;
struct Maker {
    gb_maker callbacks;
    Recipe recipe;
    const char *given; /* the bytes of the next array that the recipe gives */
    uint8_t garbage;   /* each byte of an output, before the call */
    void *(*allocate)(size_t slot, size_t bytes);
    void (*refuse)(const char *reason);      /* does not return */
    void (*note_filled)(const Array *array); /* may be NULL */

    Part sizes[MOST_SIZES];
    uint64_t size_values[MOST_SIZES][3]; /* each one's value, least and most */
    Array arrays[MOST_ARRAYS];
    size_t size_count, array_count, filled_count;
    double bytes;
    uint64_t random;
};

static inline Part named_part(const char *name, Part part) {
    snprintf(part.name, sizeof part.name, "%s", name ? name : "");
    return part;
}

static inline void require(Maker *maker, bool holds, const char *name, const char *complaint) {
    if (!holds) {
        char reason[256];
        snprintf(reason, sizeof reason, "'%.47s' %s", name ? name : "", complaint);
        maker->refuse(reason);
        abort();
    }
}

static inline size_t make_size(gb_maker *callbacks, const char *name, size_t least, size_t most) {
    Maker *const maker = (Maker *)callbacks;
    const size_t index = maker->size_count++;
    require(maker, index < MOST_SIZES, name, "is one size too many: an exercise may have 8");
    require(maker, least <= most, name, "has a least value that is above its most");
    const uint64_t wanted = maker->recipe.sizes[index];
    const uint64_t value = wanted < least                                             ? least
                           : wanted > most && !(maker->recipe.oversized >> index & 1) ? most
                                                                                      : wanted;
    maker->sizes[index] = named_part(name, (Part){"", 3, sizeof(uint64_t), SIZE, UNSIGNED});
    memcpy(maker->size_values[index], (uint64_t[]){value, least, most}, sizeof *maker->size_values);
    return value;
}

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
    default:
        return noise;
    }
}

static inline void fill_array(Maker *maker, const Array *array, long double least,
                              long double most) {
    const Part *const part = &array->part;
    const Fill fill = (Fill)maker->recipe.fill;
    const uint64_t constant = gb_random(&maker->random),
                   step = UINT64_MAX / (part->count ? part->count : 1);
    const bool is_whole = part->kind != FLOATING;
    const uint64_t first = is_whole ? bits_of(least) : 0,
                   span = is_whole ? bits_of(most) - first : 0;
    for (size_t index = 0; index < part->count; index++) {
        const uint64_t place = draw_place(fill, index, step, constant, &maker->random);
        if (!is_whole) {
            const long double share = (long double)place / (long double)UINT64_MAX;
            set_element(part, array->elements, index, least * (1 - share) + most * share);
            continue;
        }
        const uint64_t bits = first + (uint64_t)(((unsigned __int128)place * span + place) >> 64);
        if (part->element_size == 1) {
            ((uint8_t *)array->elements)[index] = (uint8_t)bits;
        } else {
            memcpy((char *)array->elements + index * part->element_size, &bits, part->element_size);
        }
    }
}

/* Missing elements are 0, and each is moved into the range. */
static inline void take_given(Maker *maker, const Array *array, long double least,
                              long double most) {
    const size_t given = maker->recipe.given_bytes[maker->filled_count],
                 bytes = bytes_of(&array->part);
    memset(array->elements, 0, bytes);
    memcpy(array->elements, maker->given, given < bytes ? given : bytes);
    maker->given += given;
    for (size_t index = 0; least < INFINITY && least > -INFINITY && index < array->part.count;
         index++) {
        const long double value = element_at(&array->part, array->elements, index);
        if (!(value >= least && value <= most)) {
            set_element(&array->part, array->elements, index, value > most ? most : least);
        }
    }
}

static inline bool can_hold(const Part *part, long double value) {
    long double room[1];
    if (!isfinite(value) || (part->kind != FLOATING && fabsl(value) > (long double)UINT64_MAX)) {
        return false;
    }
    set_element(part, room, 0, value);
    return part->kind == FLOATING ? isfinite(element_at(part, room, 0))
                                  : element_at(part, room, 0) == value;
}

static inline void *make_array(gb_maker *callbacks, const char *name, char role, char kind,
                               size_t element_size, size_t count, long double least,
                               long double most) {
    Maker *const maker = (Maker *)callbacks;
    const size_t slot = maker->array_count++;
    require(maker, slot < MOST_ARRAYS, name, "is one array too many: an exercise may have 16");
    require(maker,
            kind == FLOATING ? element_size >= sizeof(float) : element_size <= sizeof(uint64_t),
            name, "has a type that is not offered");
    Array *const array = &maker->arrays[slot];
    array->part =
        named_part(name, (Part){"", count, (uint32_t)element_size, (uint16_t)role, (uint16_t)kind});
    maker->bytes += (double)count * (double)element_size;
    require(maker, maker->bytes <= MOST_ARRAY_BYTES, name,
            "cannot be allocated at this size: the arrays of one call may have 2 GB in all");
    array->elements = maker->allocate(slot, bytes_of(&array->part));
    require(maker, array->elements, name, "cannot be allocated at this size: out of memory");
    if (role == OUTPUT) {
        return memset(array->elements, maker->garbage, bytes_of(&array->part));
    }
    if (maker->filled_count < maker->recipe.given_count && least == -INFINITY) {
        take_given(maker, array, least, most);
    } else {
        require(maker,
                least <= most && can_hold(&array->part, least) && can_hold(&array->part, most),
                name, "has a range that is empty, or that its type cannot hold");
        (maker->filled_count < maker->recipe.given_count ? take_given : fill_array)(maker, array,
                                                                                    least, most);
    }
    maker->filled_count++;
    if (maker->note_filled) {
        maker->note_filled(array);
    }
    return array->elements;
}

/* The maker has its recipe and its own callbacks already. */
static inline void make_call(Maker *maker, const gb_exercise *exercise, void *call) {
    maker->callbacks = (gb_maker){make_size, make_array, NAN, NAN};
    maker->size_count = maker->array_count = maker->filled_count = 0;
    maker->bytes = 0;
    maker->random = maker->recipe.seed;
    srand((unsigned)maker->recipe.seed); /* in case make() calls rand() */
    memset(call, 0, exercise->call_size);
    exercise->make(&maker->callbacks, call);
}
