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

/* Spreads the viruses through `grid` by breadth-first search, and counts the empty cells left.
 * `queue` has room for every cell. */
static inline int32_t spread_and_count(int32_t *grid, int32_t rows, int32_t columns, Cell *queue) {
    static const Cell steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    int32_t tail = 0, safe = 0;
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = 0; column < columns; column++) {
            if (grid[row * columns + column] == VIRUS) {
                queue[tail++] = (Cell){row, column};
            }
        }
    }
    for (int32_t head = 0; head < tail; head++) {
        for (int32_t way = 0; way < 4; way++) {
            const Cell next = {queue[head].row + steps[way].row,
                               queue[head].column + steps[way].column};
            if (next.row >= 0 && next.row < rows && next.column >= 0 && next.column < columns &&
                grid[next.row * columns + next.column] == EMPTY) {
                grid[next.row * columns + next.column] = VIRUS;
                queue[tail++] = next;
            }
        }
    }
    for (int32_t cell = 0; cell < rows * columns; cell++) {
        safe += grid[cell] == EMPTY;
    }
    return safe;
}

/* Offers safe_cells(state, first, second, third) for every triple of the listed empty cells. */
ALWAYS_INLINE void try_all_triples(const int32_t *empty, int32_t count, Search *search,
                                   int32_t (*safe_cells)(const void *, int32_t, int32_t, int32_t),
                                   const void *state) {
    int32_t best = -1;
    for (int64_t first; search_claim(search, count, &first);) {
        for (int64_t second = first + 1; second < count; second++) {
            for (int64_t third = second + 1; third < count; third++) {
                const int32_t safe = safe_cells(state, empty[first], empty[second], empty[third]);
                if (safe > best) {
                    best = safe;
                    search_offer(search, safe,
                                 pack_walls(empty[first], empty[second], empty[third]));
                }
            }
        }
    }
}
