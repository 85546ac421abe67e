/* Bitboard on threads: bitboard.c with one pragma. The loop is triangular: the first half of the
 * first walls has 7/8 of the triples, so on two threads a static schedule can gain only 8/7.
 *
 * Invariant: each first wall runs on exactly one thread. O(cells^3 * steps * words / threads). */
#include "kernels/lab/lab.h"

/* In one word the cells lie in reading order. In several, a row's last bit is always spare, so that
 * nothing carries into the next row, and there is a row of zero words above and below. */
typedef struct {
    int32_t words, stride; /* in all, and in a row */
    uint64_t *empty, *viruses;
    uint64_t has_right; /* in one word: keeps a sideways shift from carrying into the next row */
    int32_t row_shift;
    int32_t count, *cells, *places; /* the empty cells, and each one's bit */
} Planes;

static int32_t safe_in_one_word(const Planes *planes, const int32_t walls[NEW_WALLS]) {
    uint64_t safe = *planes->empty ^ bit(walls[0]) ^ bit(walls[1]) ^ bit(walls[2]);
    const uint64_t has_left = planes->has_right << 1;
    for (uint64_t front = *planes->viruses; front; safe ^= front) {
        front = safe & ((front << 1 & has_left) | (front >> 1 & planes->has_right) |
                        front << planes->row_shift | front >> planes->row_shift);
    }
    return __builtin_popcountll(safe);
}

/* `open` has room for two planes. Inlined, this would take the one-word loop's registers. */
__attribute__((noinline)) static int32_t
safe_in_many_words(Planes planes, const int32_t walls[NEW_WALLS], uint64_t *open) {
    const int32_t words = planes.words, stride = planes.stride;
    uint64_t *const infected = open + words;
    memcpy(open, planes.empty, 2 * (size_t)words * sizeof *open); /* and the viruses after it */
    for (int32_t index = 0; index < NEW_WALLS; index++) {
        open[walls[index] / 64] ^= bit(walls[index] % 64);
    }
    for (bool grew = true; grew;) {
        grew = false;
        for (int32_t word = stride; word < words - stride; word++) {
            const uint64_t *const at = infected + word;
            const uint64_t fresh = open[word] & (*at << 1 | *at >> 1 | at[-1] >> 63 | at[1] << 63 |
                                                 at[-stride] | at[stride]);
            infected[word] |= fresh;
            open[word] ^= fresh;
            grew |= fresh != 0;
        }
    }
    int32_t safe = 0;
    for (int32_t word = 0; word < words; word++) {
        safe += open[word] ? __builtin_popcountll(open[word]) : 0;
    }
    return safe;
}

/* Tries one wall with every pair of later ones. False when memory runs out. */
static bool try_first_wall(Planes planes, int32_t first, Search *search) {
    uint64_t *const scratch = allocate(2 * planes.words, sizeof *scratch);
    if (!scratch) {
        return false;
    }
    const int32_t *const cells = planes.cells, *const places = planes.places;
    for (int32_t second = first + 1; second < planes.count; second++) {
        for (int32_t third = second + 1; third < planes.count; third++) {
            const int32_t walls[] = {places[first], places[second], places[third]};
            const int32_t safe = planes.words == 1 ? safe_in_one_word(&planes, walls)
                                                   : safe_in_many_words(planes, walls, scratch);
            search_offer(search, safe, pack_walls(cells[first], cells[second], cells[third]));
        }
    }
    free(scratch);
    return true;
}

static void fill_planes(Planes *planes, const Instance *instance) {
    const int32_t columns = instance->columns;
    planes->viruses = planes->empty + planes->words;
    planes->places = planes->cells + instance_cells(instance);
    planes->row_shift = columns % 64; /* a single row of 64 has no other row to shift to */
    for (int32_t cell = 0; cell < instance_cells(instance); cell++) {
        const int32_t row = cell / columns, column = cell % columns;
        const int32_t place = planes->words == 1 ? cell : (row + 1) * planes->stride * 64 + column;
        planes->has_right |= column + 1 < columns ? bit(place % 64) : 0;
        planes->viruses[place / 64] |= instance->values[cell] == VIRUS ? bit(place % 64) : 0;
        if (instance->values[cell] == EMPTY) {
            planes->empty[place / 64] |= bit(place % 64);
            planes->cells[planes->count] = cell;
            planes->places[planes->count++] = place;
        }
    }
}

static Outcome solve(const Instance *instance, Search *search) {
    const int32_t stride = instance->columns / 64 + 1;
    const int32_t words = instance_cells(instance) <= 64 ? 1 : (instance->rows + 2) * stride;
    Planes planes = {words, stride, .empty = calloc(2 * (size_t)words, sizeof(uint64_t)),
                     .cells = allocate(2 * instance_cells(instance), sizeof(int32_t))};
    bool allocated = planes.empty && planes.cells;
    if (allocated) {
        fill_planes(&planes, instance);
    }
#pragma omp parallel for num_threads(search->threads) schedule(runtime) reduction(& : allocated)
    for (int32_t first = 0; first < planes.count; first++) {
        if (search_takes(search, first, planes.count)) {
            allocated &= try_first_wall(planes, first, search);
        }
    }
    free(planes.empty);
    free(planes.cells);
    return allocated ? SOLVED : OUT_OF_MEMORY;
}

const Variant VARIANT = {
    .idea = "bitboard, with the first walls split among threads",
    .kind = THREADS,
    .solve = solve,
    .operations = lab_triples_times_cells,
    .builds_on = "bitboard",
    .threaded = true,
    .only_threads = true,
};
