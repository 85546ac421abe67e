/* A floor is a size that one column's signed sum cannot get below, whatever the free rows do.
 *
 * Suppose that the free rows' signed multiples must add up to `wanted`. By shared_part.h the sum is
 *     centre + (the signed sum of the free rows' residues), where centre = decided sum + ratio *
 * wanted.
 *
 * Two floors follow. The residues can move the sum by at most their total size, the reach. And for
 * any step h, each residue is m_i * h plus a rest. The signed sum of the m_i has the parity of
 * their plain sum. So the column's sum is within the rests' total size, the blur, of a point that
 * lies at centre + (sum of m_i) * h + a multiple of 2 h.
 *
 * Any column that is made from others has floors too. As |a| + |b| >= |a - b|, the floor of a
 * pair's difference is one for the pair. It is often high where the two are similar, since few rows
 * can then change their difference. The floor of the sum of all columns is one for the norm.
 *
 * The doubles hold whole numbers below 2^53, and so are exact. */
#pragma once

#include "kernels/rectangle/parts/shared_part.h"

#define floors_open PER_ISA(rectangle_floors_open)
#define floors_descend PER_ISA(rectangle_floors_descend)
#define floors_have_same_future PER_ISA(rectangle_floors_have_same_future)

/* A pair has three lanes, each in another vector: its two columns and their difference. Then come a
 * vector for the sum of all columns, and a last one with the multiples of each part. */
enum { FLOOR_VECTORS = 3 * ((RECTANGLE_MAX_SIDE / 2 + LANES_64 - 1) / LANES_64) + 2 };

/* The floor of a node that has no mask. It is above every norm. */
#define IMPOSSIBLE 0x1p52

typedef struct {
    VecF64 entries; /* of the row that is decided next */
    VecF64 ratios[PARTS], reach, phase, period, inverse_period, blur;
    VecF64
        weight; /* in the fingerprint; 0 for a column that is closed, which means without reach */
} FloorTerms;

typedef struct {
    const SharedPart *shared;
    int32_t vectors;
    /* For each number of free rows, the groups of three vectors that have an open column. */
    uint64_t open_groups[RECTANGLE_MAX_SIDE + 1];
    FloorTerms terms[]; /* for each number of free rows, and each vector */
} Floors;

typedef struct {
    VecF64 sums[FLOOR_VECTORS]; /* of the decided rows; the multiples' lanes hold -wanted */
    VecF64 settled;             /* the norm of the other groups, whose sums are not kept up */
    double floor;       /* of the norm; IMPOSSIBLE if the free rows cannot make up `wanted` */
    double closed_norm; /* of the closed columns, whose sums are known */
    double fingerprint; /* of `wanted` and the other columns' sums */
} FloorNode;

/* Where a column of floors->shared is. */
static inline int32_t vector_of(int32_t column) {
    return column / 2 / LANES_64 * 3 + column % 2;
}

static inline int32_t lane_of(int32_t column) {
    return column / 2 % LANES_64;
}

/* The terms of all vectors, with this many free rows. */
static inline const FloorTerms *terms_of(const Floors *floors, int32_t free_rows) {
    return floors->terms + free_rows * floors->vectors;
}

ALWAYS_INLINE VecF64 size_of(VecF64 lanes) {
    return (VecF64)((VecI64)lanes & INT64_MAX);
}

/* Adding and taking away 1.5 * 2^52 rounds to a whole number. If the product's error makes that the
 * second nearest point, the way back to the nearest is the smaller of the two distances. */
ALWAYS_INLINE VecF64 floor_of(const FloorTerms *terms, VecF64 centre) {
    const VecF64 shifted = centre + terms->phase;
    const VecF64 periods =
        (VecF64)vec_in_register((Vec)(shifted * terms->inverse_period + 0x1.8p52)) - 0x1.8p52;
    const VecF64 away = size_of(shifted - periods * terms->period);
    const VecF64 nearest = vec_min_double(away, size_of(terms->period - away));
    return vec_max_double(vec_max_double(nearest - terms->blur, size_of(centre) - terms->reach),
                          (VecF64){0});
}

ALWAYS_INLINE double total_of_lanes(VecF64 lanes) {
    double total = 0;
    for (int32_t lane = 0; lane < LANES_64; lane++) {
        total += lanes[lane];
    }
    return total;
}

ALWAYS_INLINE VecF64 centre_of(const FloorTerms *terms, VecF64 sums, const double wanted[PARTS]) {
    return sums + terms->ratios[0] * wanted[0] + terms->ratios[1] * wanted[1];
}

/* NULL when memory runs out. Release with free(). */
Floors *floors_open(const SharedPart *shared);

/* Makes the node in which no row is decided, and the signed multiples must add up to `wanted`. */
static inline void floors_root(const Floors *floors, PerPart wanted, FloorNode *root) {
    *root = (FloorNode){0};
    for (int32_t part = 0; part < PARTS; part++) {
        root->sums[floors->vectors - 1][part] = (double)-wanted.at[part];
    }
}

/* Makes and rates the child in which row free-1 has this sign. */
void floors_descend(const Floors *floors, const FloorNode *node, int32_t free_rows, double sign,
                    FloorNode *child);

/* Whether two nodes leave their free rows the same totals to make up, and have the same sums in all
 * open columns. The first is searched for totals that are `totals_apart` above the second's. */
bool floors_have_same_future(const Floors *floors, int32_t free_rows, uint64_t first,
                             uint64_t second, PerPart totals_apart);
