/* lab's generators. All have two viruses, and more on large grids, except `open` and `serpentine`
 * (always two) and `crowded` (one cell in eight). */
#include "kernels/core/shapes.h"
#include "kernels/lab/lab.h"

enum { OPEN, SCATTERED, ROOMS, CORRIDORS, CROWDED, SERPENTINE };
const char *const lab_shapes[] = {"open",    "scattered",  "rooms", "corridors",
                                  "crowded", "serpentine", NULL};

enum { SCATTERED_PERCENT = 25, ROOM_PITCH = 6, CELLS_PER_EXTRA_VIRUS = 512 };

/* Square rooms `pitch` apart. Each has a door in its upper or its left wall, which joins them all
 * in a tree, and `loop_percent` of them have both. */
static void build_rooms(Instance *instance, int32_t pitch, int32_t loop_percent, uint64_t *random) {
    const int32_t rows = instance->rows, columns = instance->columns;
    for (int32_t cell = 0; cell < rows * columns; cell++) {
        const bool between =
            cell / columns % pitch == pitch - 1 || cell % columns % pitch == pitch - 1;
        instance->values[cell] = between ? WALL : EMPTY;
    }
    for (int32_t top = 0; top < rows; top += pitch) {
        for (int32_t left = 0; left < columns; left += pitch) {
            const bool both = random_chance(random, loop_percent);
            const bool upwards = left == 0 || (top > 0 && random_chance(random, 50));
            const int32_t offset = random_between(random, 0, pitch - 2);
            if (top > 0 && (both || upwards)) {
                instance->values[(top - 1) * columns + min32(left + offset, columns - 1)] = EMPTY;
            }
            if (left > 0 && (both || !upwards)) {
                instance->values[min32(top + offset, rows - 1) * columns + left - 1] = EMPTY;
            }
        }
    }
}

/* One corridor that winds from the top to the bottom. */
static void build_serpentine(Instance *instance, int32_t width) {
    for (int32_t cell = 0; cell < instance_cells(instance); cell++) {
        const int32_t row = cell / instance->columns, column = cell % instance->columns;
        const int32_t to_turn = row / (width + 1) % 2 ? column : instance->columns - 1 - column;
        instance->values[cell] = row % (width + 1) == width && to_turn >= width ? WALL : EMPTY;
    }
}

/* Turns `count` random cells of one kind into another. There must be that many. */
static void convert(Instance *instance, int32_t count, int32_t from, int32_t to, uint64_t *random) {
    while (count > 0) {
        const int32_t cell = random_between(random, 0, (int32_t)instance_cells(instance) - 1);
        if (instance->values[cell] == from) {
            instance->values[cell] = to;
            count--;
        }
    }
}

void lab_generate(Instance *instance, int32_t shape, uint64_t *random) {
    const int32_t cells = (int32_t)instance_cells(instance);
    if (shape == ROOMS) {
        build_rooms(instance, ROOM_PITCH, 60, random);
    } else if (shape == CORRIDORS) {
        build_rooms(instance, 2, 30, random);
    } else if (shape == SERPENTINE) {
        build_serpentine(instance, random_between(random, 1, 4));
    } else {
        for (int32_t cell = 0; cell < cells; cell++) {
            const bool wall = shape != OPEN && random_chance(random, SCATTERED_PERCENT);
            instance->values[cell] = wall ? WALL : EMPTY;
        }
    }
    int32_t viruses = shape == OPEN || shape == SERPENTINE
                          ? 2
                          : 2 + cells / (shape == CROWDED ? 8 : CELLS_PER_EXTRA_VIRUS);
    viruses = min32(viruses, cells - NEW_WALLS);
    convert(instance, viruses + NEW_WALLS - list_cells(instance, EMPTY, NULL), WALL, EMPTY, random);
    convert(instance, viruses, EMPTY, VIRUS, random);
}
