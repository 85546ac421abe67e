#include "kernels/flipmaze/parts/maze.h"

static int64_t needed(const Filter *filter) {
    const Maze *const maze = (const Maze *)filter;
    return 2 * (search_best(maze->search) + 1 + maze->least_loss) - maze->constant;
}

/* The least cost of leaving out an odd cell, given the mask's column sums. Turning column j away
 * from its better orientation costs |sums[j]|. */
static int64_t left_out_loss(const Maze *maze, uint64_t mask) {
    const int32_t columns = maze->view.columns;
    int32_t *restrict const least_up = maze->storage;
    int32_t *restrict const least_down = maze->storage + columns;
    for (int32_t column = 0; column < columns; column++) {
        least_up[column] = least_down[column] = VALUE_LIMIT;
    }
    for (int32_t row = 0; row < maze->view.rows; row++) {
        const int32_t *const up = maze->faces[has_bit(mask, row)] + row * columns;
        const int32_t *const down = maze->faces[!has_bit(mask, row)] + row * columns;
        for (int32_t column = 0; column < columns; column++) {
            const int32_t barred = (row + column) & 1 ? 0 : INT32_MAX;
            least_up[column] = min32(least_up[column], up[column] | barred);
            least_down[column] = min32(least_down[column], down[column] | barred);
        }
    }
    int64_t loss = INT64_MAX;
    for (int32_t column = 0; column < columns; column++) {
        const int64_t sum = maze->sums[column];
        loss = min64(loss,
                     min64(least_up[column] + max64(-sum, 0), least_down[column] + max64(sum, 0)));
    }
    return loss;
}

void maze_offer(Maze *maze, uint64_t mask) {
    signed_sums(&maze->matrix, 0, maze->matrix.rows, mask, maze->sums);
    const int64_t norm = norm_of(maze->sums, maze->matrix.columns);
    if (norm >= needed(&maze->filter)) {
        const int64_t loss = maze->view.leaves_one_out ? left_out_loss(maze, mask) : 0;
        search_offer(maze->search, (maze->constant + norm) / 2 - loss, mask);
    }
}

/* By the triangle inequality, no norm exceeds the sum of the entries' magnitudes. */
bool maze_needs_no_flip(Maze *maze) {
    const SignMatrix *const matrix = &maze->matrix;
    maze_offer(maze, 0);
    return maze->filter.needed(&maze->filter) >
           norm_of(matrix->entries, (int64_t)matrix->rows * matrix->columns);
}

static bool inspect(Filter *filter, uint64_t mask, int64_t norm) {
    Maze *const maze = (Maze *)filter;
    if (maze->view.leaves_one_out) {
        maze_offer(maze, mask);
    } else {
        search_offer(maze->search, (maze->constant + norm) / 2, mask);
    }
    return true;
}

static const int32_t *transpose(const int32_t *face, Orientation view, int32_t *copy) {
    for (int32_t row = 0; row < view.rows; row++) {
        for (int32_t column = 0; column < view.columns; column++) {
            copy[row * view.columns + column] = face[oriented_cell(view, row, column)];
        }
    }
    return copy;
}

static void fill_matrix(Maze *maze, int64_t cost) {
    const int32_t rows = maze->view.rows, columns = maze->view.columns;
    int64_t both_faces = 0;
    int32_t least_odd = VALUE_LIMIT;
    for (int32_t row = 0; row < rows; row++) {
        const int32_t *const visible = maze->faces[0] + row * columns;
        const int32_t *const hidden = maze->faces[1] + row * columns;
        int64_t *const entries = sign_row(&maze->matrix, row);
        for (int32_t column = 0; column < columns; column++) {
            const int32_t barred = (row + column) & 1 ? 0 : INT32_MAX;
            entries[column] = visible[column] - hidden[column];
            both_faces += visible[column] + hidden[column];
            least_odd = min32(least_odd, min32(visible[column], hidden[column]) | barred);
        }
        entries[columns] = cost;
    }
    for (int32_t column = 0; column < columns; column++) {
        sign_row(&maze->matrix, rows)[column] = cost;
    }
    sign_row(&maze->matrix, rows)[columns] = cost * rows;
    maze->constant = both_faces - cost * (2 * rows + columns);
    maze->least_loss = maze->view.leaves_one_out ? least_odd : 0;
}

bool maze_open(Maze *maze, const Instance *instance, Search *search) {
    const Orientation view = orient(instance);
    /* One block holds the matrix, then the sums, then the storage. */
    const int64_t entry_count = (int64_t)(view.rows + 1) * (view.columns + 1);
    const int64_t copied = view.transposed ? instance_cells(instance) : 0;
    const int64_t storage_pairs = view.columns + copied;
    int64_t *const block = allocate(entry_count + view.columns + 1 + storage_pairs, sizeof *block);
    if (!block) {
        return false;
    }
    *maze = (Maze){.filter = {.maximise = true, .needed = needed, .inspect = inspect},
                   .search = search,
                   .view = view,
                   .faces = {instance->values, hidden_values(instance)},
                   .matrix = {view.rows + 1, view.columns + 1, block},
                   .sums = block + entry_count,
                   .storage = (int32_t *)(block + entry_count + view.columns + 1)};
    for (int32_t side = 0; view.transposed && side < 2; side++) {
        int32_t *const copy = maze->storage + 2 * view.columns + side * copied;
        maze->faces[side] = transpose(maze->faces[side], view, copy);
    }
    fill_matrix(maze, flip_cost(instance));
    return true;
}

void maze_close(Maze *maze) {
    free(maze->matrix.entries);
}
