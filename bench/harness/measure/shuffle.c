#include "bench/harness/measure/shuffle.h"

enum { PROTOCOL_SLICES = 32 };

static uint64_t turn_key(const char *name, size_t round, uint64_t slice, uint64_t slices,
                         uint64_t seed) {
    const uint64_t places = slices > PROTOCOL_SLICES ? MOST_SLICES : PROTOCOL_SLICES;
    uint64_t state = gb_random(&seed) + round * places + slice;
    for (; *name; name++) {
        state = gb_random(&state) + (uint8_t)*name;
    }
    return gb_random(&state) / places + slice * (UINT64_MAX / places + 1);
}

static int by_key(const void *a, const void *b) {
    const uint64_t left = ((const Turn *)a)->key, right = ((const Turn *)b)->key;
    return (left > right) - (left < right);
}

void shuffle_turns(const TimedCase *timed, int64_t slice, int64_t slices, Turn *turns) {
    FOR_ENTRIES(entry, timed) {
        const uint64_t key = turn_key(entry->entry->name, timed->rounds_done, (uint64_t)slice,
                                      (uint64_t)slices, timed->method.seed);
        turns[entry - timed->entries] = (Turn){key, entry};
    }
    qsort(turns, timed->planned->entry_count, sizeof *turns, by_key);
}
