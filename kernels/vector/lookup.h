/* A vector as a table, which each lane indexes with a few comparisons of its own. */
#pragma once

#include "kernels/vector/lanes.h"

/* AVX2 shuffles 16-bit lanes only within each half. With one bit, the index is just a mask. */
ALWAYS_INLINE int32_t lookup_bits(LaneKind kind) {
    if (VECTOR_BYTES == 16) {
        return 1;
    }
    return VECTOR_BYTES == 32 && kind == LANE_16 ? 3 : lane_bits(kind);
}

/* Adds the term to each entry of the table whose number has this bit set. */
ALWAYS_INLINE Vec table_add(LaneKind kind, Vec table, int32_t index_bit, Vec term) {
    if (VECTOR_BYTES > 16) {
        term &= lanes_with_bit(kind, index_bit);
    }
    return lane_add(kind, table, term);
}

/* The index of entry 0. On AVX2, an index numbers both halves of its entry. */
ALWAYS_INLINE Vec index_zero(LaneKind kind) {
    if (VECTOR_BYTES != 32) {
        return (Vec){0};
    }
    return (Vec){0} + (kind == LANE_16 ? INT64_C(0x0100010001000100) : INT64_C(1) << 32);
}

/* Sets the bit in the lanes where a > b. */
ALWAYS_INLINE Vec index_where_greater(LaneKind kind, Vec index, int32_t index_bit, Vec a, Vec b) {
#if VECTOR_BYTES == 64
    if (kind == LANE_16) {
        return (Vec)_mm512_mask_add_epi16(
            (Native)index, _mm512_cmpgt_epi16_mask((Native)a, (Native)b), (Native)index,
            _mm512_set1_epi16((int16_t)(1 << index_bit)));
    }
    const Vec weight = (Vec){0} + (1 << index_bit);
#elif VECTOR_BYTES == 32
    const Vec weight = kind == LANE_16 ? (Vec)((VecU8){0} + (uint8_t)(2 << index_bit))
                                       : (Vec)((VecI32){0} + (2 << index_bit));
#else
    const Vec weight = (Vec){0} - (1 << index_bit);
#endif
    return index | (weight & lane_greater(kind, a, b));
}

/* For 16-bit and wide lanes. */
ALWAYS_INLINE Vec lane_lookup(LaneKind kind, Vec table, Vec index) {
#if VECTOR_BYTES == 64
    return kind == LANE_16 ? (Vec)_mm512_permutexvar_epi16((Native)index, (Native)table)
                           : (Vec)_mm512_permutexvar_epi64((Native)index, (Native)table);
#elif VECTOR_BYTES == 32
    return kind == LANE_16 ? (Vec)_mm256_shuffle_epi8((Native)table, (Native)index)
                           : (Vec)_mm256_permutevar8x32_epi32((Native)table, (Native)index);
#else
    (void)kind;
    return table & index;
#endif
}
