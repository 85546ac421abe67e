/* lab's witness: the three walls. */
#include "kernels/lab/lab.h"

#include <string.h>

static bool build(const Instance *instance, Solution solution, Witness *witness) {
    if (!witness_allocate_cells(witness, NEW_WALLS)) {
        return false;
    }
    for (int32_t index = 0; index < NEW_WALLS; index++) {
        const int32_t cell = unpack_wall(solution.moves, index);
        witness->cells[witness->cell_count++] =
            (Cell){cell / instance->columns, cell % instance->columns};
    }
    return true;
}

/* Plays the viruses' turn, in a way of its own so that it can check every rung. Returns how many
 * cells stay empty. `stack` has room for every cell. */
static int64_t infect(const Instance *instance, int32_t *grid, Cell *stack) {
    int64_t height = 0, safe = 0;
    for (int32_t cell = 0; cell < instance_cells(instance); cell++) {
        safe += grid[cell] == EMPTY;
        if (grid[cell] == VIRUS) {
            stack[height++] = (Cell){cell / instance->columns, cell % instance->columns};
        }
    }
    while (height > 0) {
        const Cell at = stack[--height];
        for (int32_t way = 1; way < 9; way += 2) { /* the middles of a 3 x 3 square's sides */
            const Cell next = {at.row + way / 3 - 1, at.column + way % 3 - 1};
            if (cell_is_inside(instance, next) && grid[cell_index(instance, next)] == EMPTY) {
                grid[cell_index(instance, next)] = VIRUS;
                stack[height++] = next;
                safe--;
            }
        }
    }
    return safe;
}

/* The grid once the walls stand and the viruses have spread; NULL if a wall is illegal or memory
 * runs out. */
static int32_t *play(const Instance *instance, const Witness *witness, int64_t *safe) {
    int32_t *grid = allocate(instance_cells(instance), sizeof *grid);
    Cell *const stack = allocate(instance_cells(instance), sizeof *stack);
    bool legal = grid && stack && witness->cell_count == NEW_WALLS;
    if (legal) {
        memcpy(grid, instance->values, (size_t)instance_cells(instance) * sizeof *grid);
    }
    for (int32_t index = 0; legal && index < NEW_WALLS; index++) {
        const Cell wall = witness->cells[index];
        legal = cell_is_inside(instance, wall) && grid[cell_index(instance, wall)] == EMPTY;
        if (legal) {
            grid[cell_index(instance, wall)] = WALL;
        }
    }
    if (legal) {
        *safe = infect(instance, grid, stack);
    } else {
        free(grid);
        grid = NULL;
    }
    free(stack);
    return grid;
}

static int64_t replay(const Instance *instance, const Witness *witness) {
    int64_t safe = NO_SCORE;
    free(play(instance, witness, &safe));
    return safe;
}

static bool draw(const Instance *instance, const Witness *witness, Tile *tiles) {
    static const char symbols[3][4] = {".W~", "###", "VVV"}; /* by kind before, then after */
    int64_t safe;
    int32_t *const grid = play(instance, witness, &safe);
    if (!grid) {
        return false;
    }
    for (int64_t cell = 0; cell < instance_cells(instance); cell++) {
        tiles[cell].symbol = symbols[instance->values[cell]][grid[cell]];
        tiles[cell].highlighted = tiles[cell].symbol == 'W';
    }
    free(grid);
    return true;
}

const Moves lab_moves = {
    .build = build,
    .replay = replay,
    .draw = draw,
    .cells_name = "walls",
    .legend = "W new wall, # old wall, V virus, ~ infected, . safe",
};
