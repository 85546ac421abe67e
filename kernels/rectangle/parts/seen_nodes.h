/* A hash table of the nodes whose search has ended. A later node with the same slot replaces one.
 *
 * Take two nodes with the same free rows, whose open columns have the same sums, and whose free
 * rows must make up the same totals. Any setting of those rows adds the same to both norms. */
#pragma once

#include "kernels/rectangle/parts/column_floors.h"

typedef struct {
    uint64_t mask;
    int32_t totals; /* their number for nth_totals() */
    int32_t free_rows;
} Place;

typedef struct {
    double fingerprint;
    double open_floor; /* the least that its open columns can add to the norm */
    Place place;
} SeenNode;

typedef struct {
    SeenNode *slots;
    int64_t slot_count, stored;
} SeenNodes;

/* Below a node with fewer free rows, a search costs less than a look at the table. */
enum { FEWEST_ROWS_KEPT = 3, FEWEST_SLOTS = 1 << 8, MOST_SLOTS = 1 << 20 };

static inline bool seen_is_full(const SeenNodes *seen) {
    return seen->stored >= seen->slot_count && seen->slot_count < MOST_SLOTS;
}

/* Replaces the table by a larger, empty one. False when memory runs out. */
static inline bool seen_grow(SeenNodes *seen) {
    const int64_t count = max64(4 * seen->slot_count, FEWEST_SLOTS);
    free(seen->slots);
    *seen = (SeenNodes){.slots = allocate_bulk(count, sizeof(SeenNode)), .slot_count = count};
    return seen->slots && memset(seen->slots, 0, (size_t)count * sizeof(SeenNode));
}

static inline SeenNode *seen_slot(const SeenNodes *seen, const FloorNode *node, int32_t free_rows) {
    uint64_t key;
    memcpy(&key, &node->fingerprint, sizeof key);
    key = ((key ^ key >> 32) + (uint64_t)free_rows) * 0x9E3779B97F4A7C15;
    return &seen->slots[(key >> 40) & (uint64_t)(seen->slot_count - 1)];
}

static inline void seen_store(SeenNodes *seen, const FloorNode *node, Place place, double floor) {
    if (place.free_rows >= FEWEST_ROWS_KEPT) {
        *seen_slot(seen, node, place.free_rows) =
            (SeenNode){node->fingerprint, floor - node->closed_norm, place};
        seen->stored++;
    }
}

/* The column's signed sum under the first mask, less that under the second. */
static inline int64_t sum_difference(const Column *column, uint64_t first, uint64_t second) {
    int64_t difference = 0;
    for (uint64_t rows = first ^ second; rows; rows &= rows - 1) {
        const int32_t row = lowest_bit(rows);
        difference += has_bit(first, row) ? -2 * column->at[row] : 2 * column->at[row];
    }
    return difference;
}

/* Different nodes may share a fingerprint by chance, so the sums themselves decide. */
static inline bool have_same_future(const Floors *floors, Place first, Place second) {
    const SharedPart *const shared = floors->shared;
    const PerPart first_totals = nth_totals(shared, first.totals);
    const PerPart second_totals = nth_totals(shared, second.totals);
    bool is_same = first.free_rows == second.free_rows;
    for (int32_t part = 0; is_same && part < PARTS; part++) {
        is_same = sum_difference(&shared->multiples[part], first.mask, second.mask) ==
                  first_totals.at[part] - second_totals.at[part];
    }
    for (int32_t column = 0; is_same && column < shared->side; column++) {
        is_same = is_closed(floors, first.free_rows, column) ||
                  sum_difference(&shared->columns[column], first.mask, second.mask) == 0;
    }
    return is_same;
}

/* The node's floor, raised from the table if that lifts it above `needed`. */
static inline double seen_floor(const SeenNodes *seen, const Floors *floors, const FloorNode *node,
                                Place place, double needed) {
    if (node->floor > needed || place.free_rows < FEWEST_ROWS_KEPT) {
        return node->floor;
    }
    const SeenNode *const slot = seen_slot(seen, node, place.free_rows);
    const double floor = node->closed_norm + slot->open_floor;
    const bool settles = slot->fingerprint == node->fingerprint && floor > needed &&
                         have_same_future(floors, place, slot->place);
    return settles ? floor : node->floor;
}
