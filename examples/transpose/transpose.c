/* A study of matrix transposition, in which the cache makes the difference.
 *
 *     gridbench try transpose.c                      time it
 *     gridbench try transpose.c --profile            see why size 1024 is slower than 1000
 *     gridbench try transpose.c -D TILE=4,8,16,32    make one build for each size of tile
 *
 * A cache holds memory in lines of 64 bytes, and each address may only go in one small set of its
 * places. Walking down a column touches one line in each row. Where a row has 1024 numbers, all
 * those lines compete for the same few sets, so each is gone before its next number is needed. */
#include <gridbench.h>

#include <stdlib.h>

typedef struct {
    size_t side;
    int32_t cells[];
} Matrix;

static size_t matrix_bytes(const void *input) {
    const Matrix *const matrix = input;
    return matrix->side * matrix->side * sizeof(int32_t);
}

static double count_bytes(const void *input) {
    return (double)matrix_bytes(input);
}

static double count_cells(const void *input) {
    return count_bytes(input) / sizeof(int32_t);
}

static void *generate(const gb_case *of, uint64_t seed, const void *data) {
    (void)data;
    const size_t side = (size_t)of->rows;
    Matrix *const matrix =
        side < 1 << 20 ? malloc(sizeof *matrix + side * side * sizeof(int32_t)) : NULL;
    if (matrix) {
        matrix->side = side;
        for (size_t cell = 0; cell < side * side; cell++) {
            matrix->cells[cell] = (int32_t)(gb_random(&seed) % 1000000);
        }
    }
    return matrix;
}

static bool naive(gb_call *call) {
    const Matrix *const from = call->input;
    const size_t side = from->side;
    int32_t *const to = call->output;
    for (size_t row = 0; row < side; row++) {
        for (size_t column = 0; column < side; column++) {
            to[column * side + row] = from->cells[row * side + column];
        }
    }
    return true;
}

/* A square tile touches so few lines that they stay in the cache until the tile is done. */
static bool tiled(gb_call *call) {
    const Matrix *const from = call->input;
    const size_t side = from->side, tile = *(const size_t *)call->data;
    int32_t *const to = call->output;
    for (size_t top = 0; top < side; top += tile) {
        for (size_t left = 0; left < side; left += tile) {
            for (size_t column = left; column < left + tile && column < side; column++) {
                for (size_t row = top; row < top + tile && row < side; row++) {
                    to[column * side + row] = from->cells[row * side + column];
                }
            }
        }
    }
    return true;
}

#define TILED(name, tile)                                                                          \
    {                                                                                              \
        name, "copy one square tile at a time", tiled, .data = &(const size_t){tile},              \
                                                       .builds_on = "naive"                        \
    }

int main(int argc, char **argv) {
    const gb_variant variants[] = {
        {"naive", "copy each row into a column", .run = naive},
#ifdef TILE
        TILED("tiled", TILE),
#else
        TILED("tiled-8", 8),
        TILED("tiled-16", 16),
        TILED("tiled-64", 64),
#endif
    };
    const gb_case cases[] = {{.rows = 1024}, {.rows = 1000}};
    const gb_study study = {"transpose",
                            variants,
                            sizeof variants / sizeof *variants,
                            cases,
                            2,
                            generate,
                            .output_size_of = matrix_bytes,
                            .summary = "Swap the rows and columns of a square matrix.",
                            .unit = "cells",
                            .work = count_cells,
                            .bytes = count_bytes};
    return gb_main(argc, argv, &study, 1);
}
