/* The sum of each column of a matrix that is stored row by row. */
#include <gridbench.h>

void sum_columns(const int32_t *cells, size_t rows, size_t columns, int32_t *sums);

typedef struct {
    size_t rows, columns;
    const int32_t *cells;
    int32_t *sums;
} Call;

static void make(gb_maker *maker, Call *call) {
    call->rows = gb_size(maker, "rows", 1, 1024);
    call->columns = gb_size(maker, "columns", 1, 2048);
    call->cells = GB_INPUT(maker, "cells", int32_t, call->rows * call->columns, -999, 999);
    call->sums = GB_OUTPUT(maker, "sums", int32_t, call->columns);
}

static void run(Call *call) {
    sum_columns(call->cells, call->rows, call->columns, call->sums);
}

GB_EXERCISE(Call, make, run)
