/* Naive: for each triple of empty cells, copy the grid, build the walls, and spread the viruses by
 * breadth-first search.
 *
 * Invariant: a cell is marked as it joins the queue, so it joins once. O(cells^4). */
#include "kernels/lab/lab.h"

#include <string.h>

typedef struct {
    const Instance *instance;
    int32_t *grid;
    Cell *queue;
} Workspace;

static int32_t safe_cells(const void *state, int32_t first, int32_t second, int32_t third) {
    const Workspace *const work = state;
    const Instance *const instance = work->instance;
    memcpy(work->grid, instance->values, (size_t)instance_cells(instance) * sizeof *work->grid);
    work->grid[first] = work->grid[second] = work->grid[third] = WALL;
    return spread_and_count(work->grid, instance->rows, instance->columns, work->queue);
}

static Outcome solve(const Instance *instance, Search *search) {
    const int64_t cells = instance_cells(instance);
    const Workspace work = {instance, allocate(cells, sizeof(int32_t)),
                            allocate(cells, sizeof(Cell))};
    int32_t *const empty = allocate(cells, sizeof *empty);
    const bool allocated = work.grid && work.queue && empty;
    if (allocated) {
        try_all_triples(empty, list_cells(instance, EMPTY, empty), search, safe_cells, &work);
    }
    free(work.grid);
    free(work.queue);
    free(empty);
    return allocated ? SOLVED : OUT_OF_MEMORY;
}

const Variant VARIANT = {
    .idea = "every triple: copy the grid, flood it with a queue",
    .solve = solve,
    .operations = lab_triples_times_cells,
};
