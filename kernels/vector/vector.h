/* Vectors at the native width of the instruction set being compiled, and the few operations that
 * the compilers' vector extensions lack or compile badly. */
#pragma once

#include "kernels/core/arithmetic.h"

#include <string.h>

#if defined(__AVX512BW__)
#include <immintrin.h>
#define VECTOR_BYTES 64
#define X86(name) _mm512_##name
typedef __m512i Native;
#elif defined(__AVX2__)
#include <immintrin.h>
#define VECTOR_BYTES 32
#define X86(name) _mm256_##name
typedef __m256i Native;
#elif defined(__x86_64__)
#include <emmintrin.h>
#define VECTOR_BYTES 16
#define X86(name) _mm_##name
typedef __m128i Native;
#elif defined(__aarch64__)
#include <arm_neon.h>
#define VECTOR_BYTES 16
#else
#error "gridbench's vector code needs x86-64 or AArch64"
#endif

#define VECTOR_OF(type) type __attribute__((vector_size(VECTOR_BYTES), may_alias))
typedef VECTOR_OF(uint8_t) VecU8;
typedef VECTOR_OF(int16_t) VecI16;
typedef VECTOR_OF(uint16_t) VecU16;
typedef VECTOR_OF(int32_t) VecI32;
typedef VECTOR_OF(uint32_t) VecU32;
typedef VECTOR_OF(int64_t) VecI64;
typedef VECTOR_OF(uint64_t) VecU64;
typedef VECTOR_OF(float) VecF32;
typedef VECTOR_OF(double) VecF64;
typedef VecI64 Vec; /* where the lane type is decided elsewhere */

enum { LANES_16 = VECTOR_BYTES / 2, LANES_32 = VECTOR_BYTES / 4, LANES_64 = VECTOR_BYTES / 8 };

ALWAYS_INLINE Vec vec_load(const void *from) {
    Vec loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

ALWAYS_INLINE void vec_store(void *to, Vec value) {
    memcpy(to, &value, sizeof value);
}

/* Keeps gcc from loading a value again for each use, in a loop that is short of loads. */
ALWAYS_INLINE Vec vec_in_register(Vec value) {
#ifdef X86
    __asm__("" : "+v"(value));
#endif
    return value;
}

/* `mask` holds all ones or all zeros in each lane. */
ALWAYS_INLINE Vec vec_select(Vec mask, Vec if_set, Vec if_clear) {
    return (mask & if_set) | (~mask & if_clear);
}

/* One bit per byte, from a comparison's result. */
ALWAYS_INLINE uint64_t vec_byte_mask(Vec compared) {
#if VECTOR_BYTES == 64
    return _mm512_movepi8_mask((Native)compared);
#elif defined(X86)
    return (uint32_t)X86(movemask_epi8)((Native)compared);
#else
    const uint8x16_t weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const uint8x16_t bits = vandq_u8((uint8x16_t)compared, weights);
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
#endif
}

ALWAYS_INLINE bool vec_any(Vec value) {
#if VECTOR_BYTES == 64
    return _mm512_test_epi64_mask((Native)value, (Native)value) != 0;
#elif VECTOR_BYTES == 32
    return !_mm256_testz_si256((Native)value, (Native)value);
#else
    return (value[0] | value[1]) != 0;
#endif
}

/* For lanes between 2^52 and 2^63 - 2^52. SSE2 and AVX2 have no 64-bit integer maximum. But read as
 * doubles, such lanes are positive and normal, and so are in the same order. */
ALWAYS_INLINE VecI64 vec_max_large(VecI64 a, VecI64 b) {
#if VECTOR_BYTES == 64
    return (VecI64)_mm512_max_epi64((Native)a, (Native)b);
#elif defined(X86)
    return (VecI64)X86(max_pd)((VecF64)a, (VecF64)b);
#else
    return (VecI64)vmaxq_f64((float64x2_t)a, (float64x2_t)b);
#endif
}

/* The same for 32-bit lanes between 2^23 and 2^31 - 2^23, of which SSE2 has no maximum. */
ALWAYS_INLINE VecU32 vec_max_large_32(VecU32 a, VecU32 b) {
#if VECTOR_BYTES > 16
    return (VecU32)X86(max_epi32)((Native)a, (Native)b);
#elif defined(X86)
    return (VecU32)_mm_max_ps((VecF32)a, (VecF32)b);
#else
    return (VecU32)vmaxq_u32((uint32x4_t)a, (uint32x4_t)b);
#endif
}

/* The smaller number in each signed 32-bit lane. */
ALWAYS_INLINE Vec vec_min_32(Vec a, Vec b) {
#if VECTOR_BYTES > 16
    return (Vec)X86(min_epi32)((Native)a, (Native)b);
#elif defined(X86)
    return vec_select((Vec)((VecI32)a < (VecI32)b), a, b);
#else
    return (Vec)vminq_s32((int32x4_t)a, (int32x4_t)b);
#endif
}

/* The absolute value of each lane. Of the x86 sets, only AVX-512 has an instruction for it. */
ALWAYS_INLINE VecI64 vec_abs_64(VecI64 lanes) {
#if VECTOR_BYTES == 64
    return (VecI64)_mm512_abs_epi64((Native)lanes);
#else
    const VecI64 sign = lanes >> 63; /* all ones where negative */
    return (lanes ^ sign) - sign;
#endif
}

ALWAYS_INLINE VecF32 vec_magnitude(VecF32 lanes) {
    return (VecF32)((VecI32)lanes & INT32_MAX);
}

/* Each lane ends within -1..1, even one that held no number. */
ALWAYS_INLINE VecF32 vec_clamp_to_one(VecF32 lanes) {
    const VecF32 one = (VecF32){0} + 1;
#ifdef X86
    return X86(min_ps)(X86(max_ps)(lanes, -one), one);
#else
    return vminnmq_f32(vmaxnmq_f32(lanes, -one), one);
#endif
}

ALWAYS_INLINE VecF64 vec_max_double(VecF64 a, VecF64 b) {
#ifdef X86
    return X86(max_pd)(a, b);
#else
    return vmaxq_f64(a, b);
#endif
}

ALWAYS_INLINE VecF64 vec_min_double(VecF64 a, VecF64 b) {
#ifdef X86
    return X86(min_pd)(a, b);
#else
    return vminq_f64(a, b);
#endif
}

/* The sum of all lanes, added in pairs. */
ALWAYS_INLINE float vec_total(VecF32 lanes) {
    typedef float Four __attribute__((vector_size(16)));
    Four pieces[VECTOR_BYTES / 16];
    memcpy(pieces, &lanes, sizeof lanes);
    for (int32_t count = VECTOR_BYTES / 32; count > 0; count /= 2) {
        for (int32_t piece = 0; piece < count; piece++) {
            pieces[piece] += pieces[count + piece];
        }
    }
    return (pieces[0][0] + pieces[0][2]) + (pieces[0][1] + pieces[0][3]);
}

/* The sum of the lanes of `first`, and that of `second`. No lane may be negative. */
ALWAYS_INLINE void vec_two_totals(VecI16 first, VecI16 second, int32_t totals[2]) {
#ifdef X86
    const Native ones = X86(set1_epi16)(1);
    const Native mixed =
        X86(add_epi32)(X86(madd_epi16)(X86(unpacklo_epi32)((Native)first, (Native)second), ones),
                       X86(madd_epi16)(X86(unpackhi_epi32)((Native)first, (Native)second), ones));
#if VECTOR_BYTES == 64
    const int64_t both = _mm512_reduce_add_epi64(mixed);
#elif VECTOR_BYTES == 32
    const __m128i half = _mm256_castsi256_si128(mixed) + _mm256_extracti128_si256(mixed, 1);
    const int64_t both = half[0] + half[1];
#else
    const int64_t both = mixed[0] + mixed[1];
#endif
    memcpy(totals, &both, sizeof both);
#else
    totals[0] = vaddlvq_s16((int16x8_t)first);
    totals[1] = vaddlvq_s16((int16x8_t)second);
#endif
}

/* The largest of the lanes, which must lie in 0..2^31 - 1. */
ALWAYS_INLINE int32_t vec_largest(VecI64 lanes) {
#if VECTOR_BYTES == 64
    return (int32_t)_mm512_reduce_max_epi64((Native)lanes);
#else
    int64_t largest = 0;
    for (int32_t lane = 0; lane < LANES_64; lane++) {
        largest = max64(largest, lanes[lane]);
    }
    return (int32_t)largest;
#endif
}

/* Each 64-bit lane gets the sum of the absolute differences of its eight bytes. */
ALWAYS_INLINE VecI64 vec_byte_distance(Vec a, Vec b) {
#ifdef X86
    return (VecI64)X86(sad_epu8)((Native)a, (Native)b);
#else
    return (VecI64)vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vabdq_u8((uint8x16_t)a, (uint8x16_t)b))));
#endif
}

/* Intel takes distances on one port alone, and often sends a plain addition there too. It cannot
 * send a saturating one, which gives the same sum where that fits 16 bits. AMD runs a saturating
 * addition on fewer ports than a plain one, so the choice is made by the maker. */
ALWAYS_INLINE bool prefers_saturating_sums(void) {
#ifdef X86
    return __builtin_cpu_is("intel");
#else
    return false;
#endif
}

ALWAYS_INLINE VecI64 vec_add_distance(VecI64 sum, VecI64 distance, bool saturates) {
#ifdef X86
    if (saturates) {
        return (VecI64)vec_in_register((Vec)X86(adds_epu16)((Native)sum, (Native)distance));
    }
#endif
    (void)saturates;
    return sum + distance;
}

/* One bit per byte that lies in low..high. */
ALWAYS_INLINE uint64_t vec_bytes_within(VecU8 bytes, int32_t low, int32_t high) {
    const VecU8 offsets = bytes - (uint8_t)low, most = (VecU8){0} + (uint8_t)(high - low);
#if VECTOR_BYTES == 64
    return _mm512_cmple_epu8_mask((Native)offsets, (Native)most);
#else
    return vec_byte_mask((Vec)(offsets <= most));
#endif
}

/* Reads each lane's four bytes, first in memory first, as decimal digits. */
ALWAYS_INLINE VecU32 vec_four_digits(VecU32 digits) {
    const VecU32 pairs = (VecU32)((VecU16)digits * (10 << 8 | 1) >> 8);
#ifdef X86
    return (VecU32)X86(madd_epi16)((Native)pairs, X86(set1_epi32)(1 << 16 | 100));
#else
    return pairs * (100 << 16 | 1) >> 16;
#endif
}

/* One bit per 64-bit lane. */
ALWAYS_INLINE uint64_t lanes_not_zero(VecU64 lanes) {
#if VECTOR_BYTES == 64
    return _mm512_test_epi64_mask((Native)lanes, (Native)lanes);
#elif VECTOR_BYTES == 32
    return (uint32_t)_mm256_movemask_pd((VecF64)(lanes != 0));
#else
    return (uint64_t)(lanes[0] != 0) | (uint64_t)(lanes[1] != 0) << 1;
#endif
}

/* One bit per 64-bit lane. The lanes must fit 31 bits. */
ALWAYS_INLINE uint64_t lanes_above(VecI64 lanes, int32_t limit) {
#if VECTOR_BYTES == 64
    return _mm512_cmpgt_epi64_mask((Native)lanes, _mm512_set1_epi64(limit));
#elif defined(X86)
    return (uint32_t)X86(movemask_pd)((VecF64)(limit - lanes));
#else
    return lanes_not_zero((VecU64)(lanes > limit));
#endif
}

/* The other lanes. These must not be negative. */
ALWAYS_INLINE uint64_t lanes_at_most(VecI64 lanes, int32_t limit) {
#if VECTOR_BYTES == 64
    return _mm512_cmple_epi64_mask((Native)lanes, _mm512_set1_epi64(limit));
#elif defined(X86)
    return (uint32_t)X86(movemask_pd)((VecF64)(lanes - (limit + INT64_C(1))));
#else
    return lanes_not_zero((VecU64)(lanes <= limit));
#endif
}

/* One bit per 32-bit lane. */
ALWAYS_INLINE uint64_t lanes_equal_to(VecI32 lanes, int32_t value) {
#if VECTOR_BYTES == 64
    return _mm512_cmpeq_epi32_mask((Native)lanes, _mm512_set1_epi32(value));
#elif defined(X86)
    return (uint32_t)X86(movemask_ps)((VecF32)(lanes == value));
#else
    return vaddvq_u32((uint32x4_t)(lanes == value) & (uint32x4_t){1, 2, 4, 8});
#endif
}
