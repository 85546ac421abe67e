#include "kernels/flipmaze/parts/maze.h"

#include "kernels/flipmaze/parts/left_out.h"

#include <math.h>

static int64_t needed(const Filter *filter) {
    const Maze *const maze = (const Maze *)filter;
    return 2 * (search_best(maze->search) + 1 + maze->least_loss) - maze->constant;
}

void maze_offer_summed(Maze *maze, uint64_t mask, int64_t norm) {
    if (norm >= needed(&maze->filter)) {
        const int64_t loss = maze->view.leaves_one_out ? left_out_loss(maze, mask) : 0;
        search_offer(maze->search, (maze->constant + norm) / 2 - loss, mask);
    }
}

void maze_offer(Maze *maze, uint64_t mask) {
    signed_sums(&maze->matrix, 0, maze->matrix.rows, mask, maze->sums);
    maze_offer_summed(maze, mask, norm_of(maze->sums, maze->matrix.columns));
}

/* By the triangle inequality, no norm exceeds the sum of the entries' magnitudes. */
bool maze_needs_no_flip(Maze *maze) {
    const SignMatrix *const matrix = &maze->matrix;
    maze_offer(maze, 0);
    return maze->filter.needed(&maze->filter) >
           norm_of(matrix->entries, (int64_t)matrix->rows * matrix->columns);
}

int64_t maze_largest_sum(const Maze *maze, int32_t first, int32_t last) {
    const SignMatrix part = {last - first, maze->matrix.columns, sign_row(&maze->matrix, first)};
    return largest_sum_among(&part, maze->view.columns);
}

/* On random signs, that is the row's magnitude over sqrt(columns). */
double maze_least_step(const Maze *maze) {
    int64_t weakest = INT64_MAX;
    for (int32_t row = 0; row < maze->view.rows; row++) {
        weakest = min64(weakest, norm_of(sign_row(&maze->matrix, row), maze->view.columns));
    }
    return (double)weakest / sqrt(maze->view.columns);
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
    vec_store(copy + view.rows * view.columns, (Vec){0}); /* a row's last load overshoots */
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
    const int64_t copied = view.transposed ? instance_cells(instance) + LANES_32 : 0;
    const int64_t storage_pairs = view.columns + LANES_32 + copied;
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
        int32_t *const copy = maze->storage + 2 * (view.columns + LANES_32) + side * copied;
        maze->faces[side] = transpose(maze->faces[side], view, copy);
    }
    fill_matrix(maze, flip_cost(instance));
    return true;
}

void maze_close(Maze *maze) {
    free(maze->matrix.entries);
}
