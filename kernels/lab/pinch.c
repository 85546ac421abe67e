/* Pinch points: flood only the sets of walls in which every wall could cut something. A cell is a
 * pinch if its open neighbours do not join up through the eight cells around it.
 *
 * A wall that is no pinch, given the others, can be walked round, so it saves at most its own
 * cell. Taking such walls away one by one leaves a core of up to three pinches, and loses at most
 * one infected cell each. Spare walls on infected cells win that back without costing a safe cell.
 * So the answer is the most safe cells that any core leaves, capped at all but three empty cells.
 *
 * O(cells^2 / lanes) to find the cores, and one lane of a flood for each. For up to 64 cells. */
#include "kernels/lab/parts/flood.h"

enum { OPERATIONS_PER_PINCH_TEST = 26 };

/* The cores that wait for a flood, and the best so far. */
typedef struct {
    Board board;
    uint64_t waiting[BATCH];
    int32_t waiting_count;
    uint64_t best_core, best_safe;
    int64_t operations;
} Cores;

/* Going round a cell, an arc of open cells ends at each open side that does not continue through
 * the next corner to the next side. Two ends mean two arcs. */
ALWAYS_INLINE VecU64 pinches(Board board, VecU64 open) {
    const uint64_t has_rows = board.row_shift ? UINT64_MAX : 0;
    const VecU64 north = open << board.row_shift & has_rows,
                 south = open >> board.row_shift & has_rows;
    const VecU64 east = open >> 1 & board.has_right, west = open << 1 & board.has_left;
    const VecU64 north_ends = north & ~(north >> 1 & east),
                 east_ends = east & ~(south >> 1 & south);
    const VecU64 south_ends = south & ~(south << 1 & west),
                 west_ends = west & ~(north << 1 & north);
    return open & board.empty &
           ((north_ends & east_ends) | (south_ends & west_ends) |
            ((north_ends | east_ends) & (south_ends | west_ends)));
}

/* Places that are not waiting hold an earlier core, or none, and either is harmless. */
static void flood_waiting(Cores *cores) {
    VecU64 safe[IN_FLIGHT];
    for (int32_t index = 0; index < IN_FLIGHT; index++) {
        safe[index] = (VecU64)vec_load(cores->waiting + index * LANES_64) ^ cores->board.empty;
    }
    cores->operations += flood(cores->board, safe) * OPERATIONS_PER_STEP;
    for (int32_t index = 0; index < IN_FLIGHT; index++) {
        const VecI64 counts = count_bits(safe[index]);
        for (uint64_t lanes;
             (lanes = lanes_above(counts, __builtin_popcountll(cores->best_safe)));) {
            cores->best_core = cores->waiting[index * LANES_64 + lowest_bit(lanes)];
            cores->best_safe = safe[index][lowest_bit(lanes)];
        }
    }
    cores->waiting_count = 0;
}

/* Adds a core for each cell of `last_walls`. */
static inline void add_cores(Cores *cores, uint64_t walls, uint64_t last_walls) {
    for (; last_walls; last_walls &= last_walls - 1) {
        cores->waiting[cores->waiting_count++] = walls | (last_walls & -last_walls);
        if (cores->waiting_count == BATCH) {
            flood_waiting(cores);
        }
    }
}

/* For each empty cell in reading order, and then padding. */
typedef struct {
    uint64_t cell[BOARD_CELLS + LANES_64];
    uint64_t ring[BOARD_CELLS + LANES_64];    /* it and the eight cells around it */
    uint64_t pinches[BOARD_CELLS + LANES_64]; /* once it is a wall */
    int32_t count;
} Walls;

static void list_walls(Board board, Walls *walls) {
    for (uint64_t rest = board.empty; rest; rest &= rest - 1) {
        walls->cell[walls->count++] = rest & -rest;
    }
    for (int32_t index = 0; index < walls->count; index += LANES_64) {
        const VecU64 cell = (VecU64)vec_load(walls->cell + index);
        const VecU64 line = cell | (cell << 1 & board.has_left) | (cell >> 1 & board.has_right);
        vec_store(walls->ring + index,
                  (Vec)(line | line << board.row_shift | line >> board.row_shift));
        vec_store(walls->pinches + index,
                  (Vec)pinches(board, cell ^ (board.empty | board.viruses)));
    }
}

/* Each lane takes one second wall. If either of the two is no pinch given the other, only a third
 * wall in its ring can make it one. */
static void add_triples(Cores *cores, const Walls *walls, int32_t first) {
    const Board board = cores->board;
    const uint64_t wall = walls->cell[first], open = (board.empty | board.viruses) ^ wall;
    for (int32_t second = first + 1; second + 1 < walls->count; second += LANES_64) {
        const VecU64 other = (VecU64)vec_load(walls->cell + second);
        const VecU64 suits_first =
            (VecU64)(((VecU64)vec_load(walls->pinches + second) & wall) != 0) | walls->ring[first];
        const VecU64 suits_other =
            (VecU64)((other & walls->pinches[first]) != 0) | (VecU64)vec_load(walls->ring + second);
        const VecU64 thirds = pinches(board, other ^ open) & -other & suits_first & suits_other;
        cores->operations += OPERATIONS_PER_PINCH_TEST;
        for (uint64_t lanes = lanes_not_zero(thirds); lanes; lanes &= lanes - 1) {
            add_cores(cores, wall | other[lowest_bit(lanes)], thirds[lowest_bit(lanes)]);
        }
    }
}

/* Spare walls go on infected cells while there are any. */
static void offer_core(Search *search, uint64_t empty, uint64_t core, uint64_t safe) {
    const uint64_t choices[] = {core, empty & ~core & ~safe, safe};
    int32_t walls[NEW_WALLS] = {0}, count = 0;
    for (size_t choice = 0; choice < COUNT_OF(choices); choice++) {
        for (uint64_t rest = choices[choice]; rest && count < NEW_WALLS; rest &= rest - 1) {
            walls[count++] = lowest_bit(rest);
        }
    }
    search_offer(search, min32(__builtin_popcountll(safe), __builtin_popcountll(empty) - NEW_WALLS),
                 pack_walls(walls[0], walls[1], walls[2]));
}

static Outcome solve(const Instance *instance, Search *search) {
    Board board = board_of(instance);
    const uint64_t empty = board.empty, exposed = BOARD_NEIGHBOURS(board, board.viruses) & empty;
    if (__builtin_popcountll(exposed) <= NEW_WALLS) {
        offer_core(search, empty, exposed, empty ^ exposed); /* this reaches the cap */
        return SOLVED;
    }
    /* Cells that are safe without any wall take no part. */
    uint64_t untouched = empty;
    for (uint64_t front = exposed; front; front = BOARD_NEIGHBOURS(board, front) & untouched) {
        untouched ^= front;
    }
    board.empty ^= untouched;

    Cores cores = {.board = board};
    Walls walls = {0};
    list_walls(board, &walls);
    add_cores(&cores, 0, pinches(board, (VecU64){0} + (board.empty | board.viruses))[0]);
    for (int32_t first = 0; first < walls.count; first++) {
        add_cores(&cores, walls.cell[first], walls.pinches[first] & -walls.cell[first]);
        add_triples(&cores, &walls, first);
    }
    flood_waiting(&cores);
    offer_core(search, empty, cores.best_core, cores.best_safe | untouched);
    search_count_vector_operations(search, cores.operations);
    return SOLVED;
}

const Variant VARIANT = {
    .idea = "try only walls that each narrow a passage (up to 64 cells)",
    .kind = BETTER_ALGORITHM,
    .solve = solve,
    .operations = lab_pairs_times_cells,
    .accepts = fits_board,
    .builds_on = "simd",
};
