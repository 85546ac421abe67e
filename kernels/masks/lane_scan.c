/* Lanes are masks: the low rows' settings are tabulated across lanes, and the other rows walk in
 * Gray-code order with their column sums broadcast.
 *
 * A column's sum is p - t, where p leaves the low rows unflipped and t adds up their flipped steps.
 * As |p - t| = 2 max(p, t) - p - t, a column costs one maximum and one addition. The linear rest
 * rides along as one more column that is only added, and is scaled so that each lane ends at
 * floor(norm / 2) - bias. That is at most 16 or 32 bits wide, so wrapping on the way is harmless;
 * all norms have the parity of the matrix's total, so halving loses nothing. */
#include "kernels/masks/lane_scan.h"

#include "kernels/masks/lane_tables.h"

/* One block is 4 table vectors against 2 broadcasts: 8 accumulators, and 6 loads per 16
 * operations. */
enum { TABLE_VECTORS = 4, TABLE_BITS = 2, BLOCK_VECTORS = 2 * TABLE_VECTORS };

struct LaneScan {
    LaneKind kind;
    int32_t rows, columns, stride, inner_bits;
    int64_t parity;
    Vec *steps, *no_step, *start, *sums, *paired_sums; /* rows of slots */
    Vec table[];                                       /* TABLE_VECTORS per column */
};

LaneKind lane_scan_kind(const SignMatrix *matrix) {
    const int64_t total = norm_of(matrix->entries, (int64_t)matrix->rows * matrix->columns);
    if (total > 2 * (int64_t)UINT32_MAX) {
        return LANE_WIDE;
    }
    const int64_t column = largest_column_sum(matrix);
    if (total <= SCAN_16_TOTAL && column <= SCAN_16_COLUMN) {
        return LANE_16;
    }
    return column <= INT32_MAX / 2 ? LANE_32 : LANE_WIDE;
}

/* Centres unsigned halves on zero, since signed comparisons are the cheap ones. */
ALWAYS_INLINE int64_t bias_of(LaneKind kind) {
    return lane_limit(kind) + 1;
}

/* Rows that the task number fixes, or that do not exist, are never flipped within a task. */
static inline const Vec *inner_step(const LaneScan *scan, int32_t row) {
    return row < scan->inner_bits ? scan->steps + row * scan->stride : scan->no_step;
}

ALWAYS_INLINE void fill_tables(LaneKind kind, LaneScan *scan, const SignMatrix *matrix) {
    const int32_t columns = scan->columns, stride = scan->stride;
    memset(scan->steps, 0, (size_t)(scan->rows + 2) * (size_t)stride * sizeof(Vec));
    int64_t total = 0;
    for (int32_t row = 0; row < scan->rows; row++) {
        Vec *const step = scan->steps + row * stride;
        const int64_t row_sum = sum_of(sign_row(matrix, row), columns);
        fill_slots(kind, step, stride, sign_row(matrix, row), columns, 1);
        slots_add(kind, scan->start, scan->start, step, stride);
        slots_add(kind, step, step, step, stride);
        slot_set(kind, step, columns, -row_sum);
        total += row_sum;
    }
    scan->parity = total & 1;
    slot_set(kind, scan->start, columns, -(total + scan->parity) / 2 - bias_of(kind));

    const Vec *const third = inner_step(scan, lane_bits(kind));
    const Vec *const fourth = inner_step(scan, lane_bits(kind) + 1);
    for (int32_t column = 0; column <= columns; column++) {
        Vec *const table = scan->table + column * TABLE_VECTORS;
        const Vec first = flipped_steps(kind, scan->steps, stride, scan->inner_bits, column);
        const Vec second = lane_add(kind, first, slot_broadcast(kind, third, column));
        table[0] = first;
        table[1] = second;
        table[2] = lane_add(kind, first, slot_broadcast(kind, fourth, column));
        table[3] = lane_add(kind, second, slot_broadcast(kind, fourth, column));
    }
}

LaneScan *lane_scan_open(const SignMatrix *matrix, int32_t inner_bits) {
    const LaneKind kind = lane_scan_kind(matrix);
    const int32_t stride = slot_vectors(kind, matrix->columns + 1);
    const int32_t table_vectors = TABLE_VECTORS * (matrix->columns + 1);
    const size_t vectors = (size_t)table_vectors + (size_t)(matrix->rows + 4) * (size_t)stride;
    LaneScan *const scan = allocate(1, sizeof *scan + vectors * sizeof(Vec));
    if (!scan) {
        return NULL;
    }
    *scan = (LaneScan){kind, matrix->rows, matrix->columns, stride, .inner_bits = inner_bits};
    scan->steps = scan->table + table_vectors;
    scan->no_step = scan->steps + matrix->rows * stride;
    scan->start = scan->no_step + stride;
    scan->sums = scan->start + stride;
    scan->paired_sums = scan->sums + stride;
    WITH_CONSTANT_KIND(fill_tables, kind, scan, matrix);
    return scan;
}

/* A merit is a lane's value, complemented when minimising, so that more is always better. */
ALWAYS_INLINE int64_t least_merit(LaneKind kind, const LaneScan *scan, const Filter *filter) {
    const int64_t half = (filter->needed(filter) - scan->parity + filter->maximise) >> 1;
    const int64_t value = clamp64(half - bias_of(kind), -bias_of(kind), lane_limit(kind));
    return filter->maximise ? value : -1 - value;
}

/* No norm is below its parity. Without this test, every tie at that floor would be reported. */
static inline bool is_unbeatable(const LaneScan *scan, const Filter *filter) {
    return !filter->maximise && filter->needed(filter) < scan->parity;
}

ALWAYS_INLINE void rate_block(LaneKind kind, const LaneScan *scan, bool maximise, Vec *merits) {
    const int32_t columns = scan->columns;
    const Vec *table = scan->table;
    Vec totals[BLOCK_VECTORS];
    for (int32_t index = 0; index < BLOCK_VECTORS; index++) {
        const Vec *const sums = index < TABLE_VECTORS ? scan->sums : scan->paired_sums;
        totals[index] = lane_add(kind, table[columns * TABLE_VECTORS + index % TABLE_VECTORS],
                                 slot_broadcast(kind, sums, columns));
    }
#pragma GCC unroll 2
    for (int32_t column = 0; column < columns; column++, table += TABLE_VECTORS) {
        const Vec high[] = {slot_broadcast(kind, scan->sums, column),
                            slot_broadcast(kind, scan->paired_sums, column)};
        for (int32_t index = 0; index < BLOCK_VECTORS; index++) {
            const Vec larger =
                lane_max(kind, table[index % TABLE_VECTORS], high[index / TABLE_VECTORS]);
            totals[index] = lane_add(kind, totals[index], larger);
        }
    }
    for (int32_t index = 0; index < BLOCK_VECTORS; index++) {
        merits[index] =
            maximise ? totals[index] : lane_sub(kind, lane_splat(kind, -1), totals[index]);
    }
}

ALWAYS_INLINE bool report_block(LaneKind kind, const LaneScan *scan, const Vec *merits,
                                uint64_t high_mask, Filter *filter, int64_t *least) {
    for (int32_t index = 0; index < BLOCK_VECTORS; index++) {
        uint64_t lanes = lanes_at_least(kind, merits[index], lane_splat(kind, *least));
        while (lanes) {
            const int32_t lane = lowest_bit(lanes);
            const uint64_t low_mask = (uint64_t)(index << lane_bits(kind) | lane);
            if (low_mask >= bit(scan->inner_bits) || is_unbeatable(scan, filter)) {
                return true;
            }
            const int64_t merit = lane_get(kind, &merits[index], lane);
            const int64_t half = (filter->maximise ? merit : -1 - merit) + bias_of(kind);
            if (!filter->inspect(filter, high_mask | low_mask, 2 * half + scan->parity)) {
                return false;
            }
            *least = least_merit(kind, scan, filter);
            lanes &= (lanes - 1) & lanes_at_least(kind, merits[index], lane_splat(kind, *least));
        }
    }
    return true;
}

ALWAYS_INLINE bool scan_task(LaneKind kind, LaneScan *scan, int64_t task, Filter *filter) {
    const int32_t stride = scan->stride, paired_row = lane_bits(kind) + TABLE_BITS;
    const bool maximise = filter->maximise;
    uint64_t mask = (uint64_t)task << scan->inner_bits;
    memcpy(scan->sums, scan->start, (size_t)stride * sizeof(Vec));
    for (uint64_t rest = mask; rest; rest &= rest - 1) {
        slots_sub(kind, scan->sums, scan->sums, scan->steps + lowest_bit(rest) * stride, stride);
    }
    int64_t least = least_merit(kind, scan, filter);
    const uint64_t blocks = bit(max32(scan->inner_bits - paired_row - 1, 0));
    for (uint64_t block = 1;; block++) {
        slots_sub(kind, scan->paired_sums, scan->sums, inner_step(scan, paired_row), stride);
        Vec merits[BLOCK_VECTORS];
        rate_block(kind, scan, maximise, merits);
        Vec top = merits[0];
        for (int32_t index = 1; index < BLOCK_VECTORS; index++) {
            top = lane_max(kind, top, merits[index]);
        }
        if (any_lane_at_least(kind, top, lane_splat(kind, least))) {
            const bool goes_on = report_block(kind, scan, merits, mask, filter, &least);
            if (!goes_on || is_unbeatable(scan, filter)) {
                return goes_on;
            }
        }
        if (block == blocks) {
            return true;
        }
        const int32_t row = paired_row + 1 + lowest_bit(block);
        mask ^= bit(row);
        if (has_bit(mask, row)) {
            slots_sub(kind, scan->sums, scan->sums, scan->steps + row * stride, stride);
        } else {
            slots_add(kind, scan->sums, scan->sums, scan->steps + row * stride, stride);
        }
    }
}

bool lane_scan_task(LaneScan *scan, int64_t task, Search *search, Filter *filter) {
    const bool finished = is_unbeatable(scan, filter) ||
                          WITH_CONSTANT_KIND(scan_task, scan->kind, scan, task, filter);
    if (finished && !is_unbeatable(scan, filter)) {
        search_count_vector_operations(
            search, lane_scan_operations(scan->kind, scan->columns, scan->inner_bits));
    }
    return finished;
}
