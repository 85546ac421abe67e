/* flipmaze's witness: the flips, and a walk that collects what the kernels counted. */
#include "kernels/flipmaze/flipmaze.h"

#include <stdlib.h>

static int32_t face(const Instance *instance, const Witness *witness, Cell cell) {
    const bool flipped = witness->rows[cell.row] != witness->columns[cell.column];
    return (flipped ? hidden_values(instance) : instance->values)[cell_index(instance, cell)];
}

/* One column under a mask. Index 0 leaves it unflipped, and index 1 flips it and pays for that. */
typedef struct {
    int64_t total[2];
    int64_t least_odd[2]; /* the cheapest cell that the walk could leave out */
} ColumnSums;

static ColumnSums sum_column(const Instance *instance, Orientation view, uint64_t mask,
                             int32_t column) {
    ColumnSums sums = {{0, -flip_cost(instance)}, {VALUE_LIMIT, VALUE_LIMIT}};
    for (int32_t row = 0; row < view.rows; row++) {
        const int32_t cell = oriented_cell(view, row, column);
        const int64_t up =
            has_bit(mask, row) ? hidden_values(instance)[cell] : instance->values[cell];
        const int64_t down =
            has_bit(mask, row) ? instance->values[cell] : hidden_values(instance)[cell];
        sums.total[0] += up;
        sums.total[1] += down;
        if ((row + column) % 2 == 1) {
            sums.least_odd[0] = min64(sums.least_odd[0], up);
            sums.least_odd[1] = min64(sums.least_odd[1], down);
        }
    }
    return sums;
}

/* What the column loses by giving up a cell in this orientation, which may be its worse one. */
static int64_t column_loss(const ColumnSums *sums, int32_t flipped) {
    return max64(sums->total[0], sums->total[1]) - sums->total[flipped] + sums->least_odd[flipped];
}

static void choose_flips(const Instance *instance, uint64_t mask, Witness *witness) {
    const Orientation view = orient(instance);
    bool *const rows = view.transposed ? witness->columns : witness->rows;
    bool *const columns = view.transposed ? witness->rows : witness->columns;
    for (int32_t row = 0; row < view.rows; row++) {
        rows[row] = has_bit(mask, row);
    }
    int64_t least_loss = INT64_MAX;
    int32_t losing_column = 0;
    bool losing_flip = false;
    for (int32_t column = 0; column < view.columns; column++) {
        const ColumnSums sums = sum_column(instance, view, mask, column);
        columns[column] = sums.total[1] > sums.total[0];
        for (int32_t flipped = 0; flipped < 2; flipped++) {
            if (column_loss(&sums, flipped) < least_loss) {
                least_loss = column_loss(&sums, flipped);
                losing_column = column;
                losing_flip = flipped;
            }
        }
    }
    if (view.leaves_one_out) {
        columns[losing_column] = losing_flip;
    }
}

static Cell cheapest_odd_cell(const Instance *instance, const Witness *witness) {
    Cell cheapest = {0, 1};
    for (int32_t row = 0; row < instance->rows; row++) {
        for (Cell cell = {row, (row + 1) % 2}; cell.column < instance->columns; cell.column += 2) {
            if (face(instance, witness, cell) < face(instance, witness, cheapest)) {
                cheapest = cell;
            }
        }
    }
    return cheapest;
}

static void step_to(Witness *witness, int32_t row, int32_t column) {
    witness->cells[witness->cell_count++] = (Cell){row, column};
}

/* Sweeps rows first..last-1 back and forth. */
static void snake_rows(Witness *witness, int32_t first, int32_t last, int32_t columns,
                       bool rightwards) {
    for (int32_t row = first; row < last; row++, rightwards = !rightwards) {
        for (int32_t step = 0; step < columns; step++) {
            step_to(witness, row, rightwards ? step : columns - 1 - step);
        }
    }
}

/* Sweeps `rows` rows from `top` up and down, left to right. In a band of two rows, the walk meets
 * an odd `hole` just as it would step onto it, and so passes straight by. */
static void snake_columns(Witness *witness, int32_t top, int32_t rows, int32_t columns, Cell hole) {
    bool downwards = true;
    for (int32_t column = 0; column < columns; column++) {
        for (int32_t step = 0; step < (column == hole.column ? 1 : rows); step++) {
            step_to(witness, top + (downwards ? step : rows - 1 - step), column);
        }
        downwards = column == hole.column ? downwards : !downwards;
    }
}

static bool build(const Instance *instance, Solution solution, Witness *witness) {
    if (!witness_allocate_lines(witness, instance) ||
        !witness_allocate_cells(witness, instance_cells(instance))) {
        return false;
    }
    choose_flips(instance, solution.moves, witness);
    const int32_t rows = instance->rows, columns = instance->columns;
    if (rows % 2 == 1) {
        snake_rows(witness, 0, rows, columns, true);
    } else if (columns % 2 == 1) {
        snake_columns(witness, 0, rows, columns, (Cell){-1, -1});
    } else {
        const Cell hole = cheapest_odd_cell(instance, witness);
        const int32_t band = hole.row - hole.row % 2;
        snake_rows(witness, 0, band, columns, true);
        snake_columns(witness, band, 2, columns, hole);
        snake_rows(witness, band + 2, rows, columns, false);
    }
    return true;
}

static int64_t replay(const Instance *instance, const Witness *witness) {
    bool *const entered = calloc((size_t)instance_cells(instance), sizeof *entered);
    bool legal = entered && witness_crosses_grid(witness, instance);
    int64_t score = 0;
    for (int64_t step = 0; legal && step < witness->cell_count; step++) {
        const Cell cell = witness->cells[step];
        legal = !entered[cell_index(instance, cell)];
        entered[cell_index(instance, cell)] = true;
        score += face(instance, witness, cell);
    }
    free(entered);
    for (int32_t row = 0; row < instance->rows; row++) {
        score -= witness->rows[row] ? flip_cost(instance) : 0;
    }
    for (int32_t column = 0; column < instance->columns; column++) {
        score -= witness->columns[column] ? flip_cost(instance) : 0;
    }
    return legal ? score : NO_SCORE;
}

static bool draw(const Instance *instance, const Witness *witness, Tile *tiles) {
    witness_draw_path(witness, instance, tiles);
    for (int32_t index = 0; index < instance_cells(instance); index++) {
        const Cell cell = {index / instance->columns, index % instance->columns};
        tiles[index].value = face(instance, witness, cell);
        if (!tiles[index].highlighted) {
            tiles[index].mark = 'x';
        }
    }
    return true;
}

const Moves flipmaze_moves = {
    .build = build,
    .replay = replay,
    .draw = draw,
    .line_verb = "flipped",
    .cells_name = "path",
    .legend = "values after the flips; [n] is flipped; > v < ^ lead to $; x is left out",
};
