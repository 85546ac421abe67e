/* Naive: for each triple of empty cells, copy the grid, build the walls, and spread the viruses by
 * breadth-first search.
 *
 * Invariant: a cell is marked as it joins the queue, so it joins once. O(cells^4). */
#include "kernels/lab/lab.h"

/* Spreads the viruses through `grid` by breadth-first search, and counts the empty cells left.
 * `queue` has room for every cell. */
static int32_t spread_and_count(int32_t *grid, int32_t rows, int32_t columns, Cell *queue) {
    static const Cell steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    int32_t tail = 0, safe = 0;
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = 0; column < columns; column++) {
            if (grid[row * columns + column] == VIRUS) {
                queue[tail++] = (Cell){row, column};
            }
        }
    }
    for (int32_t head = 0; head < tail; head++) {
        for (int32_t way = 0; way < 4; way++) {
            const Cell next = {queue[head].row + steps[way].row,
                               queue[head].column + steps[way].column};
            if (next.row >= 0 && next.row < rows && next.column >= 0 && next.column < columns &&
                grid[next.row * columns + next.column] == EMPTY) {
                grid[next.row * columns + next.column] = VIRUS;
                queue[tail++] = next;
            }
        }
    }
    for (int32_t cell = 0; cell < rows * columns; cell++) {
        safe += grid[cell] == EMPTY;
    }
    return safe;
}

static Outcome solve(const Instance *instance, Search *search) {
    const int64_t cells = instance_cells(instance);
    int32_t *const grid = allocate(cells, sizeof *grid), *const empty =
                                                             allocate(cells, sizeof *empty);
    Cell *const queue = allocate(cells, sizeof *queue);
    const bool allocated = grid && empty && queue;
    const int32_t count = allocated ? list_cells(instance, EMPTY, empty) : 0;
    for (int32_t first = 0; first < count; first++) {
        if (!search_takes(search, first, count)) {
            continue;
        }
        for (int32_t second = first + 1; second < count; second++) {
            for (int32_t third = second + 1; third < count; third++) {
                memcpy(grid, instance->values, (size_t)cells * sizeof *grid);
                grid[empty[first]] = grid[empty[second]] = grid[empty[third]] = WALL;
                search_offer(search,
                             spread_and_count(grid, instance->rows, instance->columns, queue),
                             pack_walls(empty[first], empty[second], empty[third]));
            }
        }
    }
    free(grid);
    free(empty);
    free(queue);
    return allocated ? SOLVED : OUT_OF_MEMORY;
}

const Variant VARIANT = {
    .idea = "try every three walls, and spread the viruses with a queue",
    .kind = PLAIN_LOOP,
    .solve = solve,
    .operations = lab_triples_times_cells,
};
