/* The maker behind gb_size() and GB_INPUT(): it follows a recipe. The driver uses it for the
 * checks, and gridbench for the timing, so both get the same inputs. */
#pragma once

#include "fills.h"

#include <setjmp.h>
#include <stdlib.h>

typedef struct Maker Maker;
struct Maker {
    gb_maker callbacks;
    Recipe recipe;
    const char *given; /* the bytes of the arrays that the recipe gives */
    uint64_t mode;
    uint64_t garbage;
    void *(*allocate)(const Maker *maker, const Array *array);
    void (*refuse)(const char *reason); /* does not return */

    /* Optional */
    void (*note_filled)(const Array *array);
    double (*clock)(void);
    const Array *ready; /* arrays that were filled by this recipe already, to use where they fit */
    size_t ready_count;

    Part sizes[MOST_SIZES];
    uint64_t size_values[MOST_SIZES][3]; /* each one's value, least and most */
    Array arrays[MOST_ARRAYS];
    size_t size_count, array_count, filled_count, given_used;
    double bytes;
    double own_seconds; /* of filling, by that clock */
    uint64_t random, nudge_random;
    jmp_buf left_out;
};

static inline void require(Maker *maker, bool holds, const char *name, const char *complaint) {
    if (!holds) {
        char reason[256];
        snprintf(reason, sizeof reason, "'%.47s' %s", name ? name : "", complaint);
        maker->refuse(reason);
        abort();
    }
}

static inline uint64_t wanted_size(const Maker *maker, size_t index, uint64_t least,
                                   uint64_t most) {
    const uint64_t number = maker->recipe.sizes[index];
    const uint64_t within = number < most - least ? number : most - least;
    switch (maker->recipe.anchors[index]) {
    case FROM_LEAST:
        return least + within;
    case DOWN_FROM_MOST:
        return most - within;
    case EQUAL_TO_EARLIER:
        return index > 0 ? maker->size_values[number % index][0] : least;
    default:
        return number;
    }
}

static inline size_t make_size(gb_maker *callbacks, const char *name, size_t least, size_t most) {
    Maker *const maker = (Maker *)callbacks;
    const size_t index = maker->size_count++;
    require(maker, index < MOST_SIZES, name, "is one size too many: an exercise may have 8");
    require(maker, least <= most, name, "has a least value that is above its most");
    const uint64_t wanted = wanted_size(maker, index, least, most);
    const uint64_t value = wanted < least                                             ? least
                           : wanted > most && !(maker->recipe.oversized >> index & 1) ? most
                                                                                      : wanted;
    maker->sizes[index] = named_part(name, (Part){"", 3, sizeof(uint64_t), SIZE, UNSIGNED});
    memcpy(maker->size_values[index], (uint64_t[]){value, least, most}, sizeof *maker->size_values);
    return value;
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

static inline bool take_ready_array(Maker *maker, Array *array) {
    const size_t slot = (size_t)(array - maker->arrays);
    const Array *const ready = slot < maker->ready_count ? &maker->ready[slot] : NULL;
    if (!ready || memcmp(&ready->part, &array->part, sizeof array->part) != 0 ||
        ready->least != array->least || ready->most != array->most ||
        ready->alignment != array->alignment) {
        maker->ready_count = 0;
        return false;
    }
    array->elements = ready->elements;
    if (array->part.role != OUTPUT) {
        skip_filling(array, &maker->random);
        maker->filled_count++;
    }
    return true;
}

/* An array without a range is a built-in problem's, and is always given. */
static inline void fill_input(Maker *maker, const Array *array) {
    const bool is_given = maker->filled_count < maker->recipe.given_count;
    require(maker,
            (is_given && array->least == -INFINITY) ||
                (array->least <= array->most && can_hold(&array->part, array->least) &&
                 can_hold(&array->part, array->most)),
            array->part.name, "has a range that is empty, or that its type cannot hold");
    if (is_given) {
        const size_t bytes = maker->recipe.given_bytes[maker->filled_count];
        fill_from_bytes(array, maker->given + maker->given_used, bytes);
        maker->given_used += bytes;
    } else {
        fill_array(array, &maker->recipe, maker->filled_count, &maker->random);
    }
    maker->filled_count++;
    if (maker->mode >= NUDGING) {
        nudge_array(array, maker->mode, &maker->nudge_random);
    }
    if (maker->note_filled) {
        maker->note_filled(array);
    }
}

static inline void *make_array(gb_maker *callbacks, const char *name, char role, char kind,
                               size_t element_size, size_t count, long double least,
                               long double most) {
    Maker *const maker = (Maker *)callbacks;
    const size_t alignment = callbacks->alignment;
    require(maker, maker->array_count < MOST_ARRAYS, name,
            "is one array too many: an exercise may have 16");
    require(maker,
            kind == FLOATING ? element_size >= sizeof(float) : element_size <= sizeof(uint64_t),
            name, "has a type that is not offered");
    require(maker, (alignment & (alignment - 1)) == 0 && alignment <= 4096, name,
            "follows a gb_align() whose bytes are no power of two up to 4096");
    maker->bytes += (double)count * (double)element_size;
    require(maker, maker->bytes <= MOST_ARRAY_BYTES, name,
            "cannot be allocated at this size: the arrays of one call may have 2 GB in all");
    Array *const array = &maker->arrays[maker->array_count++];
    const Part part = {.count = count,
                       .element_size = (uint32_t)element_size,
                       .role = (uint16_t)role,
                       .kind = (uint16_t)kind};
    *array = (Array){
        .part = named_part(name, part), .least = least, .most = most, .alignment = alignment};
    if (take_ready_array(maker, array)) {
        return array->elements;
    }
    const double start = maker->clock ? maker->clock() : 0;
    array->elements = maker->allocate(maker, array);
    require(maker, array->elements, name, "cannot be allocated at this size: out of memory");
    if (role == OUTPUT) {
        fill_with_garbage(&array->part, array->elements, maker->garbage);
    } else {
        fill_input(maker, array);
    }
    maker->own_seconds += maker->clock ? maker->clock() - start : 0;
    return array->elements;
}

static inline void *set_length(gb_maker *callbacks, void *elements, size_t *length) {
    Maker *const maker = (Maker *)callbacks;
    Array *const array = &maker->arrays[maker->array_count - 1];
    require(maker, length, array->part.name, "needs the address of its length");
    array->length = length;
    return elements;
}

static inline void leave_out(gb_maker *callbacks) {
    longjmp(((Maker *)callbacks)->left_out, 1);
}

/* A length that the call does not set is then far too long. */
static inline void spoil_lengths(const Maker *maker) {
    for (size_t slot = 0; slot < maker->array_count; slot++) {
        if (maker->arrays[slot].length) {
            *maker->arrays[slot].length = SIZE_MAX;
        }
    }
}

/* The elements of an array that count, which are at most all. */
static inline Part used_part(const Array *array) {
    Part part = array->part;
    part.count = array->length && *array->length < part.count ? *array->length : part.count;
    return part;
}

static inline void start_making(Maker *maker) {
    maker->callbacks = (gb_maker){.size = make_size,
                                  .array = make_array,
                                  .set_length = set_length,
                                  .leave_out = leave_out,
                                  .relative = NAN,
                                  .absolute = NAN};
    maker->size_count = maker->array_count = maker->filled_count = maker->given_used = 0;
    maker->bytes = 0;
    maker->random = maker->recipe.seed;
    maker->nudge_random = maker->recipe.seed + maker->mode;
}

/* False if gb_assume() leaves the input out. */
static inline bool make_once(Maker *maker, const gb_exercise *exercise, void *call) {
    start_making(maker);
    srand((unsigned)maker->recipe.seed); /* in case make() calls rand() */
    memset(call, 0, exercise->call_size);
    if (setjmp(maker->left_out)) {
        exercise->destroy(call);
        return false;
    }
    exercise->make(&maker->callbacks, call);
    return true;
}

/* The same, but a recipe that seeks ends with the seed that it found. */
static inline bool make_call(Maker *maker, const gb_exercise *exercise, void *call) {
    const double most_bytes_tried = 1e9;
    double bytes_tried = 0;
    maker->own_seconds = 0;
    for (int32_t attempt = 0; !make_once(maker, exercise, call); attempt++) {
        bytes_tried += maker->bytes;
        if (!maker->recipe.seeks || attempt == 2000 || bytes_tried > most_bytes_tried) {
            return false;
        }
        uint64_t random = maker->recipe.seed;
        maker->recipe.seed = with_placement(gb_random(&random), maker->recipe.seed);
    }
    return true;
}
