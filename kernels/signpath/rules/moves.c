/* signpath's witness: one more pass notes two bits per cell, from which the path is traced back. */
#include "kernels/signpath/signpath.h"

enum { CHOICES_PER_BYTE = 4 };

/* Per cell: whether the greatest (bit 0) and the least (bit 1) value entering it came from above.
 */
static void note_choices(const Instance *instance, Extremes *extremes, uint8_t *choices) {
    start_row(extremes, instance->columns);
    for (int64_t cell = 0; cell < instance_cells(instance);) {
        Extremes left = {UNREACHABLE, UNREACHABLE};
        for (int32_t column = 0; column < instance->columns; column++, cell++) {
            const Extremes above = extremes[column];
            const int32_t choice =
                (above.greatest > left.greatest) | (above.negated_least > left.negated_least) << 1;
            choices[cell / CHOICES_PER_BYTE] |= (uint8_t)(choice << (cell % CHOICES_PER_BYTE * 2));
            left = enter_cell(above, left, instance->values[cell], black_cells(instance)[cell]);
            extremes[column] = left;
        }
    }
}

static void trace_back(const Instance *instance, const uint8_t *choices, Witness *witness) {
    Cell cell = {instance->rows - 1, instance->columns - 1};
    int32_t wants_least = 0;
    witness->cell_count = (int64_t)instance->rows + instance->columns - 1;
    for (int64_t step = witness->cell_count - 1; step >= 0; step--) {
        const int64_t index = cell_index(instance, cell);
        witness->cells[step] = cell;
        wants_least ^= black_cells(instance)[index];
        const int32_t choice_bit = (int32_t)(index % CHOICES_PER_BYTE) * 2 + wants_least;
        if (has_bit(choices[index / CHOICES_PER_BYTE], choice_bit)) {
            cell.row--;
        } else {
            cell.column--;
        }
    }
}

static bool build(const Instance *instance, Solution solution, Witness *witness) {
    (void)solution;
    Extremes *const extremes = allocate(instance->columns, sizeof *extremes);
    uint8_t *const choices = calloc((size_t)instance_cells(instance) / CHOICES_PER_BYTE + 1, 1);
    const bool allocated =
        extremes && choices &&
        witness_allocate_cells(witness, (int64_t)instance->rows + instance->columns);
    if (allocated) {
        note_choices(instance, extremes, choices);
        trace_back(instance, choices, witness);
    }
    free(extremes);
    free(choices);
    return allocated;
}

static int64_t replay(const Instance *instance, const Witness *witness) {
    /* Only a path that never moves up or left is this short. */
    if (witness->cell_count != (int64_t)instance->rows + instance->columns - 1 ||
        !witness_crosses_grid(witness, instance)) {
        return NO_SCORE;
    }
    int64_t ball = instance->values[0];
    for (int64_t step = 1; step < witness->cell_count; step++) {
        const int64_t cell = cell_index(instance, witness->cells[step]);
        ball += instance->values[cell];
        ball = black_cells(instance)[cell] ? -ball : ball;
    }
    return ball;
}

static bool draw(const Instance *instance, const Witness *witness, Tile *tiles) {
    for (int64_t cell = 0; cell < instance_cells(instance); cell++) {
        tiles[cell] = (Tile){instance->values[cell], .bracketed = black_cells(instance)[cell]};
    }
    witness_draw_path(witness, instance, tiles);
    return true;
}

const Moves signpath_moves = {
    .build = build,
    .replay = replay,
    .draw = draw,
    .cells_name = "path",
    .legend = "(n) is a black cell; > and v lead the ball to $",
};
