/* A diagonal front that sweeps one strip of rows from left to right. */
#pragma once

#include "kernels/signpath/signpath.h"
#include "kernels/vector/vector.h"

#define front_advance PER_ISA(signpath_front_advance)
#define edge_create PER_ISA(signpath_edge_create)
#define edge_finish PER_ISA(signpath_edge_finish)

/* Each lane takes DEPTH neighbouring rows, one in each of as many vectors. Those vectors do not
 * wait for each other within a step, which hides a step's latency. A maximum of doubles takes four
 * cycles on Ice Lake, so narrower vectors need more of them. */
enum { DEPTH = VECTOR_BYTES == 64 ? 2 : 4, STRIP_ROWS = DEPTH * LANES_64, BLOCK_STEPS = 16 };

/* Added to every extreme. With UNREACHABLE at -2^61 and no path worth more than 2^59, all lie
 * between 2^60 and 2^62 + 2^59, as vec_max_large() needs. */
#define BIAS (INT64_C(1) << 62)

typedef struct {
    VecI64 greatest, negated_least;
} LaneExtremes;

/* At step t, the strip's row r stands in column t - r. Counting rows from the bottom, vector k
 * holds rows k, k + DEPTH, and so on. */
typedef struct {
    LaneExtremes rows[DEPTH];
} Front;

static inline Front front_start(void) {
    const VecI64 none = (VecI64){0} + (BIAS + UNREACHABLE);
    Front front;
    for (int32_t level = 0; level < DEPTH; level++) {
        front.rows[level] = (LaneExtremes){none, none};
    }
    return front;
}

/* The first strip is the short one, as only it has real rows below it to fill its lanes. A grid
 * lower than one strip has none. */
static inline int32_t strip_count(const Instance *instance) {
    return instance->rows < STRIP_ROWS ? 0 : (instance->rows + STRIP_ROWS - 1) / STRIP_ROWS;
}

/* How many steps take the bottom row past the last column, in whole blocks. */
static inline int32_t strip_steps(const Instance *instance) {
    return (instance->columns + STRIP_ROWS - 1 + BLOCK_STEPS - 1) / BLOCK_STEPS * BLOCK_STEPS;
}

/* The edge is the row of extremes between strips, with a margin on both sides. NULL when memory
 * runs out. */
Extremes *edge_create(const Instance *instance);

/* Takes steps first..last-1, both multiples of BLOCK_STEPS. Step t reads edge[t] and writes
 * edge[t + 1 - the strip's height]. Prefetches the strip that lies `lookahead` strips further down.
 */
void front_advance(Front *front, const Instance *instance, int32_t strip, Extremes *edge,
                   int32_t first, int32_t last, int32_t lookahead);

/* Rolls a grid that has no strips, offers the answer, and frees the edge. */
void edge_finish(Extremes *edge, const Instance *instance, Search *search);
