/* Arrays of numbers of any type, which is how sizes, inputs and outputs travel. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { NAME_BYTES = 48 };

typedef enum {
    INPUT = 'i',
    IN_OUT = 'b',
    OUTPUT = 'o',
    SIZE = 's',
    AS_FILLED = 'f', /* an input before make() rewrote it */
    SENTENCE = 't',
    TRACE = 'r',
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

static inline Part named_part(const char *name, Part part) {
    snprintf(part.name, sizeof part.name, "%s", name ? name : "");
    return part;
}

/* What an output holds before a call: two patterns of bytes that are no likely value, all ones,
 * which is NaN in a floating type, and infinity. */
enum { LOW_GARBAGE, HIGH_GARBAGE, NAN_GARBAGE, INFINITE_GARBAGE, GARBAGE_KINDS };

static inline void fill_with_garbage(const Part *part, void *elements, uint64_t kind) {
    static const uint8_t bytes[GARBAGE_KINDS] = {0xFE, 0x7B, 0xFF, 0xA5};
    memset(elements, bytes[kind], bytes_of(part));
    for (size_t index = 0;
         kind == INFINITE_GARBAGE && part->kind == FLOATING && index < part->count; index++) {
        set_element(part, elements, index, INFINITY);
    }
}
