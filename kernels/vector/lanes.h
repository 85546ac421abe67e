/* Lane arithmetic whose width is chosen per input.
 *
 * Every function takes the kind of lane. Callers pass a constant, so inlining leaves one
 * instruction, and a kernel is written once for all three widths. Integer lanes wrap. The widest
 * lanes are doubles, which hold integers below 2^53 exactly and, unlike 64-bit integers, have a
 * maximum instruction everywhere. */
#pragma once

#include "kernels/vector/vector.h"

typedef enum { LANE_16, LANE_32, LANE_WIDE } LaneKind;

ALWAYS_INLINE int32_t lane_count(LaneKind kind) {
    return LANES_16 >> kind;
}

/* How many rows' settings fill one vector. */
ALWAYS_INLINE int32_t lane_bits(LaneKind kind) {
    return __builtin_ctz(LANES_16) - (int32_t)kind;
}

ALWAYS_INLINE int64_t lane_limit(LaneKind kind) {
    if (kind == LANE_WIDE) {
        return INT64_C(1) << 51;
    }
    return kind == LANE_16 ? INT16_MAX : INT32_MAX;
}

#define BY_KIND(kind, of_16, of_32, of_wide)                                                       \
    ((kind) == LANE_16 ? (Vec)(of_16) : (kind) == LANE_32 ? (Vec)(of_32) : (Vec)(of_wide))

ALWAYS_INLINE Vec lane_splat(LaneKind kind, int64_t value) {
    return BY_KIND(kind, (VecU16){0} + (uint16_t)value, (VecU32){0} + (uint32_t)value,
                   (double)value - (VecF64){0});
}

ALWAYS_INLINE int64_t lane_get(LaneKind kind, const Vec *vector, int32_t lane) {
    if (kind == LANE_WIDE) {
        return (int64_t)(*(const VecF64 *)vector)[lane];
    }
    return kind == LANE_16 ? (*(const VecI16 *)vector)[lane] : (*(const VecI32 *)vector)[lane];
}

ALWAYS_INLINE Vec lane_add(LaneKind kind, Vec a, Vec b) {
    return BY_KIND(kind, (VecU16)a + (VecU16)b, (VecU32)a + (VecU32)b, (VecF64)a + (VecF64)b);
}

ALWAYS_INLINE Vec lane_sub(LaneKind kind, Vec a, Vec b) {
    return BY_KIND(kind, (VecU16)a - (VecU16)b, (VecU32)a - (VecU32)b, (VecF64)a - (VecF64)b);
}

/* All ones where a > b. */
ALWAYS_INLINE Vec lane_greater(LaneKind kind, Vec a, Vec b) {
    return BY_KIND(kind, (VecI16)a > (VecI16)b, (VecI32)a > (VecI32)b, (VecF64)a > (VecF64)b);
}

ALWAYS_INLINE Vec lane_max(LaneKind kind, Vec a, Vec b) {
#if VECTOR_BYTES > 16
    return BY_KIND(kind, X86(max_epi16)((Native)a, (Native)b), X86(max_epi32)((Native)a, (Native)b),
                   X86(max_pd)((VecF64)a, (VecF64)b));
#elif defined(X86)
    return BY_KIND(kind, _mm_max_epi16((Native)a, (Native)b),
                   vec_select(lane_greater(LANE_32, a, b), a, b), _mm_max_pd((VecF64)a, (VecF64)b));
#else
    return BY_KIND(kind, vmaxq_s16((int16x8_t)a, (int16x8_t)b),
                   vmaxq_s32((int32x4_t)a, (int32x4_t)b),
                   vmaxq_f64((float64x2_t)a, (float64x2_t)b));
#endif
}

ALWAYS_INLINE Vec lane_abs(LaneKind kind, Vec value) {
#if VECTOR_BYTES > 16
    return BY_KIND(kind, X86(abs_epi16)((Native)value), X86(abs_epi32)((Native)value),
                   value & INT64_MAX);
#elif defined(X86)
    return lane_max(kind, value, lane_sub(kind, (Vec){0}, value));
#else
    return BY_KIND(kind, vabsq_s16((int16x8_t)value), vabsq_s32((int32x4_t)value),
                   value & INT64_MAX);
#endif
}

/* Like lane_add, but 16-bit lanes stop at their limit instead of wrapping. */
ALWAYS_INLINE Vec lane_add_saturating(LaneKind kind, Vec a, Vec b) {
    if (kind != LANE_16) {
        return lane_add(kind, a, b);
    }
#ifdef X86
    return (Vec)X86(adds_epi16)((Native)a, (Native)b);
#else
    return (Vec)vqaddq_s16((int16x8_t)a, (int16x8_t)b);
#endif
}

ALWAYS_INLINE Vec lane_sub_saturating(LaneKind kind, Vec a, Vec b) {
    if (kind != LANE_16) {
        return lane_sub(kind, a, b);
    }
#ifdef X86
    return (Vec)X86(subs_epi16)((Native)a, (Native)b);
#else
    return (Vec)vqsubq_s16((int16x8_t)a, (int16x8_t)b);
#endif
}

/* One bit per lane, set where a >= b. */
ALWAYS_INLINE uint64_t lanes_at_least(LaneKind kind, Vec a, Vec b) {
#if VECTOR_BYTES == 64
    if (kind == LANE_WIDE) {
        return _mm512_cmp_pd_mask((VecF64)a, (VecF64)b, _CMP_GE_OQ);
    }
    return kind == LANE_16 ? _mm512_cmpge_epi16_mask((Native)a, (Native)b)
                           : _mm512_cmpge_epi32_mask((Native)a, (Native)b);
#elif VECTOR_BYTES == 32
    const Vec below = lane_greater(kind, b, a);
    if (kind == LANE_16) {
        const __m128i bytes = _mm_packs_epi16(_mm256_castsi256_si128((Native)below),
                                              _mm256_extracti128_si256((Native)below, 1));
        return (uint32_t)_mm_movemask_epi8(bytes) ^ 0xFFFFU;
    }
    return kind == LANE_32 ? (uint32_t)_mm256_movemask_ps((__m256)below) ^ 0xFFU
                           : (uint32_t)_mm256_movemask_pd((VecF64)below) ^ 0xFU;
#else
    uint64_t bits = vec_byte_mask(~lane_greater(kind, b, a));
    for (int32_t halving = 0; halving <= (int32_t)kind; halving++) { /* keep every second bit */
        bits &= 0x55555555;
        bits = (bits | bits >> 1) & 0x33333333;
        bits = (bits | bits >> 2) & 0x0F0F0F0F;
        bits = (bits | bits >> 4) & 0x00FF00FF;
        bits = (bits | bits >> 8) & 0x0000FFFF;
    }
    return bits;
#endif
}

/* Whether a >= b in some lane; cheaper than finding out which. */
ALWAYS_INLINE bool any_lane_at_least(LaneKind kind, Vec a, Vec b) {
    return VECTOR_BYTES == 64 ? lanes_at_least(kind, a, b) != 0
                              : vec_any(~lane_greater(kind, b, a));
}

/* All ones in the lanes whose number has this bit set. */
ALWAYS_INLINE Vec lanes_with_bit(LaneKind kind, int32_t index) {
    static const uint16_t counting[32] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                          11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                          22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    return (Vec)(((VecU16)vec_load(counting) & (uint16_t)(1 << (index + (int32_t)kind))) != 0);
}

/* A slot is a scalar kept ready for broadcasting. A 16-bit value fills its 32-bit slot twice,
 * because a 32-bit broadcast is a plain load while a 16-bit one also needs a shuffle. Rows of
 * slots are added with lane_add like any other vectors. */
typedef uint32_t __attribute__((may_alias)) NarrowSlot;
typedef double __attribute__((may_alias)) WideSlot;

/* How many vectors hold this many slots. */
ALWAYS_INLINE int32_t slot_vectors(LaneKind kind, int32_t slots) {
    const int32_t per_vector = kind == LANE_WIDE ? LANES_64 : LANES_32;
    return (slots + per_vector - 1) / per_vector;
}

ALWAYS_INLINE void slot_set(LaneKind kind, Vec *row, int32_t index, int64_t value) {
    if (kind == LANE_WIDE) {
        ((WideSlot *)row)[index] = (double)value;
    } else if (kind == LANE_32) {
        ((NarrowSlot *)row)[index] = (uint32_t)value;
    } else {
        ((NarrowSlot *)row)[index] = (uint32_t)value << 16 | ((uint32_t)value & 0xFFFFU);
    }
}

ALWAYS_INLINE Vec slot_broadcast(LaneKind kind, const Vec *row, int32_t index) {
    return kind == LANE_WIDE ? (Vec)(((const WideSlot *)row)[index] - (VecF64){0})
                             : (Vec)((VecU32){0} + ((const NarrowSlot *)row)[index]);
}

ALWAYS_INLINE void slots_add(LaneKind kind, Vec *sum, const Vec *a, const Vec *b, int32_t vectors) {
    for (int32_t index = 0; index < vectors; index++) {
        sum[index] = lane_add(kind, a[index], b[index]);
    }
}

ALWAYS_INLINE void slots_sub(LaneKind kind, Vec *rest, const Vec *a, const Vec *b,
                             int32_t vectors) {
    for (int32_t index = 0; index < vectors; index++) {
        rest[index] = lane_sub(kind, a[index], b[index]);
    }
}

/* Calls an inline function with its first argument, the kind, made a constant. */
#define WITH_CONSTANT_KIND(function, kind, ...)                                                    \
    ((kind) == LANE_16   ? function(LANE_16, __VA_ARGS__)                                          \
     : (kind) == LANE_32 ? function(LANE_32, __VA_ARGS__)                                          \
                         : function(LANE_WIDE, __VA_ARGS__))
