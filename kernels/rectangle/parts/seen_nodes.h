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
    /* A short search cannot repay a huge page, whose first use took 4 ms in a virtual machine. */
    SeenNode *const slots =
        (count < MOST_SLOTS / 16 ? allocate : allocate_bulk)(count, sizeof *slots);
    *seen = (SeenNodes){.slots = slots, .slot_count = count};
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

/* Different nodes may share a fingerprint by chance, so the sums themselves decide. */
static inline bool have_same_future(const Floors *floors, Place first, Place second) {
    PerPart apart = {0};
    for (int32_t part = 0; part < PARTS && first.totals != second.totals; part++) {
        apart.at[part] = nth_totals(floors->shared, first.totals).at[part] -
                         nth_totals(floors->shared, second.totals).at[part];
    }
    return first.free_rows == second.free_rows &&
           floors_have_same_future(floors, first.free_rows, first.mask, second.mask, apart);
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
