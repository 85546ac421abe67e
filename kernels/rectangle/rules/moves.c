/* rectangle's witness: the painted rows, and the opponent's best columns against them. */
#include "kernels/rectangle/rectangle.h"

/* What the first player gets from a column that the opponent paints or leaves. */
static int64_t column_score(const Instance *instance, const bool *rows, int32_t column,
                            bool painted) {
    int64_t score = 0;
    for (int32_t row = 0; row < instance->rows; row++) {
        score += rows[row] != painted ? instance->values[row * instance->columns + column] : 0;
    }
    return score;
}

static bool build(const Instance *instance, Solution solution, Witness *witness) {
    if (!witness_allocate_lines(witness, instance)) {
        return false;
    }
    for (int32_t row = 0; row < instance->rows; row++) {
        witness->rows[row] = has_bit(solution.moves, row);
    }
    for (int32_t column = 0; column < instance->columns; column++) {
        witness->columns[column] = column_score(instance, witness->rows, column, true) <
                                   column_score(instance, witness->rows, column, false);
    }
    return true;
}

static int64_t replay(const Instance *instance, const Witness *witness) {
    int64_t score = 0;
    for (int32_t column = 0; column < instance->columns; column++) {
        const bool painted = witness->columns[column];
        const int64_t played = column_score(instance, witness->rows, column, painted);
        if (played > column_score(instance, witness->rows, column, !painted)) {
            return NO_SCORE; /* the opponent would not play so */
        }
        score += played;
    }
    return score;
}

static bool draw(const Instance *instance, const Witness *witness, Tile *tiles) {
    for (int32_t cell = 0; cell < instance_cells(instance); cell++) {
        const bool scored =
            witness->rows[cell / instance->columns] != witness->columns[cell % instance->columns];
        tiles[cell] =
            (Tile){instance->values[cell], .mark = scored ? '*' : 0, .highlighted = scored};
    }
    return true;
}

const Moves rectangle_moves = {
    .build = build,
    .replay = replay,
    .draw = draw,
    .line_verb = "painted",
    .legend = "[n] is a painted row or column; * marks the first player's cells",
};
