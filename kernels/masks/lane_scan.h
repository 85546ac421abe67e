/* Exact enumeration of a sign matrix's masks, one mask per vector lane. */
#pragma once

#include "kernels/masks/sign_matrix.h"
#include "kernels/vector/lanes.h"

#define lane_scan_kind PER_ISA(lane_scan_kind)
#define lane_scan_open PER_ISA(lane_scan_open)
#define lane_scan_task PER_ISA(lane_scan_task)

/* The most that the entries' magnitudes may add up to in 16-bit lanes, overall and per column. */
enum { SCAN_16_TOTAL = 2 * UINT16_MAX, SCAN_16_COLUMN = INT16_MAX / 2 };

typedef struct LaneScan LaneScan;

/* The narrowest lanes that are exact for this matrix. */
LaneKind lane_scan_kind(const SignMatrix *matrix);

/* NULL when memory runs out. Release with free(). */
LaneScan *lane_scan_open(const SignMatrix *matrix, int32_t inner_bits);

/* False if the filter abandons the task. */
bool lane_scan_task(LaneScan *scan, int64_t task, Search *search, Filter *filter);

/* The work in one task: a maximum and an addition per column and vector. */
static inline int64_t lane_scan_operations(LaneKind kind, int32_t columns, int32_t inner_bits) {
    return (int64_t)bit(max32(inner_bits - lane_bits(kind), 0)) * 2 * columns;
}
