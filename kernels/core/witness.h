/* The moves behind an answer, in a form that can be replayed by the rules and drawn. */
#pragma once

#include "kernels/core/instance.h"

typedef struct {
    int32_t row, column;
} Cell;

/* A part that the problem does not use is NULL. */
typedef struct {
    bool *rows, *columns; /* painted or flipped */
    Cell *cells;          /* a path, or the walls */
    int64_t cell_count;
} Witness;

/* One cell of a picture. */
typedef struct {
    int32_t value;
    char symbol; /* shown in place of the value, unless 0 */
    char mark;   /* shown after it, unless 0 */
    bool bracketed;
    bool highlighted;
} Tile;

/* Each returns false when memory runs out. */
bool witness_allocate_lines(Witness *witness, const Instance *instance);
bool witness_allocate_cells(Witness *witness, int64_t capacity);
void witness_free(Witness *witness);

static inline int64_t cell_index(const Instance *instance, Cell cell) {
    return (int64_t)cell.row * instance->columns + cell.column;
}

bool cell_is_inside(const Instance *instance, Cell cell);

/* Whether the cells lead from the top left to the bottom right in single steps. */
bool witness_crosses_grid(const Witness *witness, const Instance *instance);

/* Highlights the path and marks each of its cells with the direction of the next step. */
void witness_draw_path(const Witness *witness, const Instance *instance, Tile *tiles);
