/* What a build with -fsanitize-coverage calls: on entering each block of its code, and at each
 * comparison. The compilers fix these names. */
#pragma once

#include <stdint.h>

// NOLINTBEGIN(bugprone-reserved-identifier, misc-unused-parameters)

enum { MOST_CODE_BYTES = 1 << 24, CONSTANT_PLACES = 1 << 10 };

static struct {
    uint64_t blocks;
    uintptr_t library;                   /* its address, or 0 while nothing but the count is kept */
    uint8_t reached[MOST_CODE_BYTES];    /* for each address in it */
    uint64_t constants[CONSTANT_PLACES]; /* a hash table, with 0 for a free place */
    uint8_t widths[CONSTANT_PLACES];     /* in bytes */
    size_t constant_count;
} trace;

void __sanitizer_cov_trace_pc(void) {
    const uintptr_t offset = (uintptr_t)__builtin_return_address(0) - trace.library;
    trace.blocks++;
    if (trace.library && offset < MOST_CODE_BYTES) {
        trace.reached[offset] = 1;
    }
}

static void note_constant(uint64_t constant, uint8_t width) {
    size_t place = constant * UINT64_C(0x9E3779B97F4A7C15) >> 54;
    while (trace.constants[place] != constant && trace.constants[place] != 0) {
        place = (place + 1) % CONSTANT_PLACES;
    }
    if (trace.constants[place] != constant && trace.constant_count < CONSTANT_PLACES / 2) {
        trace.constants[place] = constant;
        trace.widths[place] = width;
        trace.constant_count++;
    }
}

/* Only a comparison with a constant says anything about the next input. */
#define TRACE_COMPARISONS(bytes, Type)                                                             \
    void __sanitizer_cov_trace_const_cmp##bytes(Type constant, Type value) {                       \
        (void)value;                                                                               \
        note_constant(constant, bytes);                                                            \
    }                                                                                              \
    IGNORE_COMPARISONS(bytes, Type)

#define IGNORE_COMPARISONS(suffix, Type)                                                           \
    void __sanitizer_cov_trace_cmp##suffix(Type left, Type right) {                                \
        (void)left, (void)right;                                                                   \
    }

TRACE_COMPARISONS(1, uint8_t)
TRACE_COMPARISONS(2, uint16_t)
TRACE_COMPARISONS(4, uint32_t)
TRACE_COMPARISONS(8, uint64_t)
IGNORE_COMPARISONS(f, float)
IGNORE_COMPARISONS(d, double)

/* `cases` holds their number, their width in bits, and then their values. */
void __sanitizer_cov_trace_switch(uint64_t value, void *cases) {
    const uint64_t *const numbers = cases;
    (void)value;
    for (uint64_t index = 0; index < numbers[0]; index++) {
        note_constant(numbers[2 + index], (uint8_t)(numbers[1] / 8));
    }
}

// NOLINTEND(bugprone-reserved-identifier, misc-unused-parameters)
