/* lab: build exactly three walls on empty cells, then the viruses spread. The answer is the
 * greatest number of empty cells left uninfected.
 *
 * A solution's moves are the three walls' cell numbers, packed. */
#pragma once

#include "kernels/core/memory.h"
#include "kernels/core/problem.h"

enum { EMPTY, WALL, VIRUS };
enum { LAB_MAX_SIDE = 1024, NEW_WALLS = 3, WALL_BITS = 20 };

extern const Moves lab_moves;
extern const char *const lab_shapes[];

void lab_generate(Instance *instance, int32_t shape, uint64_t *random);

/* The growth of a flood fill for every triple of cells, and of a search for every pair. */
double lab_triples_times_cells(int64_t rows, int64_t columns);
double lab_pairs_times_cells(int64_t rows, int64_t columns);

static inline uint64_t pack_walls(int32_t first, int32_t second, int32_t third) {
    return ((uint64_t)third << WALL_BITS | (uint64_t)second) << WALL_BITS | (uint64_t)first;
}

static inline int32_t unpack_wall(uint64_t moves, int32_t index) {
    return (int32_t)(moves >> (index * WALL_BITS) & (bit(WALL_BITS) - 1));
}

/* Counts the cells of one kind, and lists them too unless `cells` is NULL. */
static inline int32_t list_cells(const Instance *instance, int32_t kind, int32_t *cells) {
    int32_t count = 0;
    for (int32_t cell = 0; cell < instance_cells(instance); cell++) {
        if (instance->values[cell] == kind && cells) {
            cells[count] = cell;
        }
        count += instance->values[cell] == kind;
    }
    return count;
}
