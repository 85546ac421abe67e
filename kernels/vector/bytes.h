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

/* A table for bytes_lookup(). Each 16-byte piece of the vector needs a copy of its own. */
ALWAYS_INLINE VecU8 bytes_table(const uint8_t entries[BYTE_TABLE_SIZE]) {
#if VECTOR_BYTES == 64
    return (VecU8)_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)entries));
#elif VECTOR_BYTES == 32
    return (VecU8)_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)entries));
#else
    return (VecU8)vec_load(entries);
#endif
}

/* Each lane takes the entry that it numbers, from 0 to 15. */
ALWAYS_INLINE VecU8 bytes_lookup(VecU8 table, VecU8 index) {
#if defined(X86) && VECTOR_BYTES == 16
    for (int32_t lane = 0; lane < LANES_8; lane++) {
        index[lane] = table[index[lane]];
    }
    return index;
#else
    return ON_BYTES(shuffle_epi8, vqtbl1q_u8, table, index);
#endif
}

/* Clamps each number to 0..255. Eight numbers fill two 64-bit lanes, and both get their bytes. */
ALWAYS_INLINE Vec bytes_clamped(VecI16 numbers) {
#ifdef X86
    return (Vec)X86(packus_epi16)((Native)numbers, (Native)numbers);
#else
    const uint8x8_t bytes = vqmovun_s16((int16x8_t)numbers);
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

/* One bit for each of 64 bytes. */
ALWAYS_INLINE uint64_t which_of_64_at_most(const uint8_t *bytes, int32_t highest) {
    uint64_t bits = 0;
    for (int32_t first = 0; first < 64; first += LANES_8) {
        bits |= vec_bytes_within((VecU8)vec_load(bytes + first), 0, highest) << first;
    }
    return bits;
}

/* Lists `first` plus the number of each set bit, and returns the list's length. The list must have
 * room for 64. AVX-512 needs no branch for this, since it can pack chosen lanes together. */
ALWAYS_INLINE int32_t list_set_bits(uint64_t bits, uint32_t first, uint32_t *list) {
    int32_t count = 0;
#if VECTOR_BYTES == 64
    VecU32 numbers = first + (VecU32){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    for (int32_t done = 0; done < 64; done += LANES_32, numbers += LANES_32) {
        const __mmask16 chosen = (__mmask16)(bits >> done);
        vec_store(list + count,
                  (Vec)_mm512_mask_compress_epi32((Native)numbers, chosen, (Native)numbers));
        count += __builtin_popcount(chosen);
    }
#else
    for (; bits; bits &= bits - 1) {
        list[count++] = first + (uint32_t)lowest_bit(bits);
    }
#endif
    return count;
}

/* An index for bytes_lookup(), whose bit i is set in the lanes where a[i] equals b[i]. */
ALWAYS_INLINE VecU8 bytes_equal_bits(const VecU8 *a, const VecU8 *b, int32_t count) {
    VecU8 index = {0};
#if VECTOR_BYTES == 64
    for (int32_t pair = 0; pair < count; pair++) {
        const __mmask64 equal = _mm512_cmpeq_epi8_mask((Native)a[pair], (Native)b[pair]);
        const Native weight = _mm512_set1_epi8((char)bit(pair));
        index = (VecU8)_mm512_mask_add_epi8((Native)index, equal, (Native)index, weight);
    }
    return index;
#else
    for (int32_t pair = 0; pair < count; pair++) {
        index = bytes_average(index, (VecU8)(a[pair] == b[pair])); /* shifts a bit in at the top */
    }
    return (VecU8)((VecU16)index >> (8 - count));
#endif
}
