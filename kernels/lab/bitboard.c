/* Bitboard: one bit per cell, so a few shifts spread the viruses by a step everywhere at once.
 * Up to 64 cells fit one word; past that, each row has words of its own.
 *
 * Invariant: `infected` only grows, and only into open cells. O(cells^3 * steps * words). */
#include "kernels/lab/parts/board.h"

#include <string.h>

static int32_t safe_in_one_word(const void *state, int32_t first, int32_t second, int32_t third) {
    const Board board = *(const Board *)state;
    uint64_t safe = board.empty ^ bit(first) ^ bit(second) ^ bit(third);
    for (uint64_t front = board.viruses; front; safe ^= front) {
        front = BOARD_NEIGHBOURS(board, front) & safe;
    }
    return __builtin_popcountll(safe);
}

/* Each plane has a border of zero words above and below. */
typedef struct {
    int32_t columns, stride, words;
    uint64_t *empty, *viruses, *infected;
} Planes;

static void toggle(const Planes *planes, uint64_t *plane, int32_t cell) {
    const int32_t row = cell / planes->columns, column = cell % planes->columns;
    plane[(row + 1) * planes->stride + column / 64] ^= bit(column % 64);
}

static bool spread_into(const Planes *planes, int32_t word) {
    uint64_t *const infected = planes->infected + word;
    const uint64_t near = *infected << 1 | *infected >> 1 | infected[-1] >> 63 | infected[1] << 63 |
                          infected[-planes->stride] | infected[planes->stride];
    const uint64_t fresh = near & planes->empty[word] & ~*infected;
    *infected |= fresh;
    return fresh != 0;
}

static int32_t safe_in_planes(const void *state, int32_t first, int32_t second, int32_t third) {
    const Planes planes = *(const Planes *)state;
    const int32_t walls[] = {first, second, third};
    for (int32_t index = 0; index < NEW_WALLS; index++) {
        toggle(&planes, planes.empty, walls[index]);
    }
    memcpy(planes.infected, planes.viruses, (size_t)planes.words * sizeof(uint64_t));
    for (bool grew = true; grew;) {
        grew = false;
        for (int32_t word = planes.stride; word < planes.words - planes.stride; word++) {
            grew |= spread_into(&planes, word);
        }
    }
    int32_t safe = 0;
    for (int32_t word = 0; word < planes.words; word++) {
        const uint64_t left = planes.empty[word] & ~planes.infected[word];
        safe += left ? __builtin_popcountll(left) : 0;
    }
    for (int32_t index = 0; index < NEW_WALLS; index++) {
        toggle(&planes, planes.empty, walls[index]);
    }
    return safe;
}

static Outcome solve_in_planes(const Instance *instance, const int32_t *empty, int32_t count,
                               Search *search) {
    /* A row's last bit is always spare, so nothing carries into the next row. */
    const int32_t stride = instance->columns / 64 + 1, words = (instance->rows + 2) * stride;
    uint64_t *const storage = calloc(3 * (size_t)words, sizeof *storage);
    if (!storage) {
        return OUT_OF_MEMORY;
    }
    const Planes planes = {instance->columns, stride,          words,
                           storage,           storage + words, storage + 2 * words};
    for (int32_t cell = 0; cell < instance_cells(instance); cell++) {
        if (instance->values[cell] != WALL) {
            toggle(&planes, instance->values[cell] == EMPTY ? planes.empty : planes.viruses, cell);
        }
    }
    try_all_triples(empty, count, search, safe_in_planes, &planes);
    free(storage);
    return SOLVED;
}

static Outcome solve(const Instance *instance, Search *search) {
    int32_t *const empty = allocate(instance_cells(instance), sizeof *empty);
    if (!empty) {
        return OUT_OF_MEMORY;
    }
    const int32_t count = list_cells(instance, EMPTY, empty);
    Outcome outcome = SOLVED;
    if (instance_cells(instance) <= BOARD_CELLS) {
        const Board board = board_of(instance);
        try_all_triples(empty, count, search, safe_in_one_word, &board);
    } else {
        outcome = solve_in_planes(instance, empty, count, search);
    }
    free(empty);
    return outcome;
}

const Variant VARIANT = {
    .idea = "one bit per cell; shifts spread the viruses",
    .solve = solve,
    .operations = lab_triples_times_cells,
};
