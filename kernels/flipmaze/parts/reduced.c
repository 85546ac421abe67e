#include "kernels/flipmaze/parts/reduced.h"

static int64_t needed(const Filter *filter) {
    const Reduced *const reduced = (const Reduced *)filter;
    return reduced->scale * reduced->maze.filter.needed(&reduced->maze.filter) + reduced->margin;
}

static bool inspect(Filter *filter, uint64_t mask, int64_t norm) {
    (void)norm;
    Reduced *const reduced = (Reduced *)filter;
    uint64_t flips = 0;
    for (; mask; mask &= mask - 1) {
        flips |= bit(reduced->source_row[lowest_bit(mask)]);
    }
    maze_offer(&reduced->maze, flips);
    return --reduced->inspections_left >= 0;
}

void reduce(Reduced *reduced, int32_t left_out) {
    const Maze *const maze = &reduced->maze;
    const int32_t rows = maze->view.rows, columns = maze->view.columns;
    reduced->matrix.columns = columns + 1;
    int32_t kept = 0;
    for (int32_t row = 0; row <= rows; row++) {
        int64_t *const entries = sign_row(&reduced->matrix, kept);
        memcpy(entries, sign_row(&maze->matrix, row), (size_t)(columns + 1) * sizeof *entries);
        if (left_out >= 0 && left_out / columns == row) {
            entries[left_out % columns] = 0;
        }
        if (row == rows) {
            entries[columns] += (rows - kept) * entries[0];
        }
        reduced->source_row[kept] = row;
        kept += norm_of(entries, columns) != 0 || (row == rows && kept == 0);
    }
    reduced->matrix.rows = kept;
}

bool reduced_open(Reduced *reduced, const Instance *instance, Search *search) {
    *reduced = (Reduced){.filter = {.maximise = true, .needed = needed, .inspect = inspect},
                         .scale = 1,
                         .inspections_left = INT64_MAX};
    if (!maze_open(&reduced->maze, instance, search)) {
        return false;
    }
    const SignMatrix *const full = &reduced->maze.matrix;
    if (!sign_matrix_allocate(&reduced->matrix, full->rows, full->columns + full->rows)) {
        maze_close(&reduced->maze);
        return false;
    }
    return true;
}
