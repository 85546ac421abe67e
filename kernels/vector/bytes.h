/* Arithmetic in unsigned 8-bit lanes, beyond what the compilers' vector extensions offer. */
#pragma once

#include "kernels/vector/vector.h"

enum { LANES_8 = VECTOR_BYTES, BYTE_TABLE_BITS = 4, BYTE_TABLE_SIZE = 1 << BYTE_TABLE_BITS };

#if defined(X86) && VECTOR_BYTES == 16
enum { HAS_BYTE_LOOKUP = false }; /* SSE2 must do bytes_lookup() one lane at a time */
#else
enum { HAS_BYTE_LOOKUP = true };
#endif

#ifdef X86
#define ON_BYTES(x86, neon, a, b) (VecU8) X86(x86)((Native)(a), (Native)(b))
#else
#define ON_BYTES(x86, neon, a, b) (VecU8) neon((uint8x16_t)(a), (uint8x16_t)(b))
#endif

ALWAYS_INLINE VecU8 bytes_max(VecU8 a, VecU8 b) {
    return ON_BYTES(max_epu8, vmaxq_u8, a, b);
}

ALWAYS_INLINE VecU8 bytes_min(VecU8 a, VecU8 b) {
    return ON_BYTES(min_epu8, vminq_u8, a, b);
}

/* Half of a + b, rounded up. The sum does not overflow. */
ALWAYS_INLINE VecU8 bytes_average(VecU8 a, VecU8 b) {
    return ON_BYTES(avg_epu8, vrhaddq_u8, a, b);
}

/* It stops at 0, instead of wrapping round. */
ALWAYS_INLINE VecU8 bytes_sub_saturating(VecU8 a, VecU8 b) {
    return ON_BYTES(subs_epu8, vqsubq_u8, a, b);
}

/* The size of each lane, read as a number from -128 to 127. */
ALWAYS_INLINE VecU8 bytes_abs(VecU8 lanes) {
#if VECTOR_BYTES > 16
    return (VecU8)X86(abs_epi8)((Native)lanes);
#else
    return bytes_min(lanes, -lanes);
#endif
}

/* Stores the high byte of each 16-bit lane. */
ALWAYS_INLINE void store_high_bytes(void *to, VecU16 lanes) {
    typedef uint8_t HalfVec __attribute__((vector_size(VECTOR_BYTES / 2)));
    const HalfVec bytes = __builtin_convertvector(lanes >> 8, HalfVec);
    memcpy(to, &bytes, sizeof bytes);
}

/* Fills a vector with copies of 16 bytes. */
ALWAYS_INLINE Vec vec_load_copies(const void *from) {
#if VECTOR_BYTES == 64
    return (Vec)_mm512_broadcast_i32x4(_mm_loadu_si128(from));
#elif VECTOR_BYTES == 32
    return (Vec)_mm256_broadcastsi128_si256(_mm_loadu_si128(from));
#else
    return vec_load(from);
#endif
}

/* Each lane takes the entry that it numbers, from 0 to 15. */
ALWAYS_INLINE VecU8 bytes_lookup(const uint8_t table[BYTE_TABLE_SIZE], VecU8 index) {
#if defined(X86) && VECTOR_BYTES == 16
    for (int32_t lane = 0; lane < LANES_8; lane++) {
        index[lane] = table[index[lane]];
    }
    return index;
#else
    return ON_BYTES(shuffle_epi8, vqtbl1q_u8, vec_load_copies(table), index);
#endif
}

/* Takes copies of eight numbers, and clamps each to 0..255. Every 64-bit lane gets the bytes. */
ALWAYS_INLINE Vec bytes_clamped(VecI16 copies) {
#ifdef X86
    return (Vec)X86(packus_epi16)((Native)copies, (Native)copies);
#else
    const uint8x8_t bytes = vqmovun_s16((int16x8_t)copies);
    return (Vec)vcombine_u8(bytes, bytes);
#endif
}

/* The smaller of two sums of distances, in each 64-bit lane. Both must fit 15 bits. */
ALWAYS_INLINE VecI64 vec_min_distance(VecI64 a, VecI64 b) {
#ifdef X86
    return (VecI64)X86(min_epi16)((Native)a, (Native)b);
#else
    return (VecI64)vminq_s16((int16x8_t)a, (int16x8_t)b);
#endif
}
