#include "kernels/core/witness.h"

#include "kernels/core/memory.h"

bool witness_allocate_lines(Witness *witness, const Instance *instance) {
    witness->rows = calloc((size_t)instance->rows, sizeof(bool));
    witness->columns = calloc((size_t)instance->columns, sizeof(bool));
    return witness->rows && witness->columns;
}

bool witness_allocate_cells(Witness *witness, int64_t capacity) {
    witness->cells = allocate(capacity, sizeof(Cell));
    return witness->cells != NULL;
}

void witness_free(Witness *witness) {
    free(witness->rows);
    free(witness->columns);
    free(witness->cells);
    *witness = (Witness){0};
}

bool cell_is_inside(const Instance *instance, Cell cell) {
    return cell.row >= 0 && cell.row < instance->rows && cell.column >= 0 &&
           cell.column < instance->columns;
}

bool witness_crosses_grid(const Witness *witness, const Instance *instance) {
    Cell previous = {0, -1};
    for (int64_t step = 0; step < witness->cell_count; step++) {
        const Cell cell = witness->cells[step];
        if (!cell_is_inside(instance, cell) ||
            abs(cell.row - previous.row) + abs(cell.column - previous.column) != 1) {
            return false;
        }
        previous = cell;
    }
    return cell_index(instance, previous) == instance_cells(instance) - 1;
}

static char direction(Cell from, Cell to) {
    if (from.row != to.row) {
        return to.row > from.row ? 'v' : '^';
    }
    return to.column > from.column ? '>' : '<';
}

void witness_draw_path(const Witness *witness, const Instance *instance, Tile *tiles) {
    for (int64_t step = 0; step < witness->cell_count; step++) {
        Tile *const tile = &tiles[cell_index(instance, witness->cells[step])];
        tile->highlighted = true;
        tile->mark = '$';
        if (step + 1 < witness->cell_count) {
            tile->mark = direction(witness->cells[step], witness->cells[step + 1]);
        }
    }
}
