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

/* The grid once the walls stand and the viruses have spread; NULL if a wall is illegal or memory
 * runs out. */
static int32_t *play(const Instance *instance, const Witness *witness, int64_t *safe) {
    int32_t *grid = allocate(instance_cells(instance), sizeof *grid);
    Cell *const queue = allocate(instance_cells(instance), sizeof *queue);
    bool legal = grid && queue && witness->cell_count == NEW_WALLS;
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
        *safe = spread_and_count(grid, instance->rows, instance->columns, queue);
    } else {
        free(grid);
        grid = NULL;
    }
    free(queue);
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
