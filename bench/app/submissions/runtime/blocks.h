/* Where the driver puts a call's arrays, so that a step outside one is caught.
 *
 * AddressSanitizer sees only code that it has compiled. So in the other builds each array lies
 * against unmapped pages, at one end or the other, which stop assembly and prebuilt libraries too.
 * In every build an array is often aligned no better than its type needs. */
#pragma once

#include "maker.h"

#include <sys/mman.h>

enum { WIDEST_VECTOR = 64, GUARD_BYTES = 1 << 16 };

static inline size_t promised_alignment(const Maker *maker, const Array *array) {
    const size_t least = maker->recipe.is_tame ? WIDEST_VECTOR : array->part.element_size;
    return array->alignment > least ? array->alignment : least;
}

/* How far past a multiple of the widest vector an array starts. */
static inline size_t misalignment(const Maker *maker, const Array *array) {
    uint64_t random = maker->recipe.seed + (uint64_t)(array - maker->arrays);
    const size_t alignment = promised_alignment(maker, array);
    return gb_random(&random) % WIDEST_VECTOR / alignment * alignment;
}

/* With the sanitizers, a block ends where its array does. An array of a size that came before gets
 * the same block again, as from a caller that refills its buffer. */
static inline void *allocate_on_heap(const Maker *maker, const Array *array) {
    enum { SIZES = 509, LARGE = 1 << 14 };
    static struct {
        void *block;
        size_t bytes, alignment;
    } kept[MOST_ARRAYS][SIZES + 1];
    const size_t alignment = array->alignment > WIDEST_VECTOR ? array->alignment : WIDEST_VECTOR;
    /* malloc(0) would have a byte to read. */
    const size_t offset = array->part.count == 0 ? alignment
                          : placement_of(maker->recipe.seed) == AT_THE_START
                              ? 0
                              : misalignment(maker, array);
    const size_t bytes = offset + bytes_of(&array->part);
    __typeof__(kept[0][0]) *const place =
        &kept[array - maker->arrays][bytes < LARGE ? bytes % SIZES : SIZES];
    if (place->bytes != bytes || place->alignment != alignment) {
        free(place->block);
        if (posix_memalign(&place->block, alignment, bytes) != 0) {
            return NULL;
        }
        place->bytes = bytes;
        place->alignment = alignment;
    }
    return (char *)place->block + offset;
}

/* Usable memory between two guards. */
typedef struct {
    char *start;
    size_t bytes;
} Region;

static Region regions[MOST_ARRAYS];

static inline bool enlarge_region(Region *region, size_t least_bytes) {
    if (region->start) {
        (void)munmap(region->start - GUARD_BYTES, region->bytes + 2 * GUARD_BYTES);
    }
    const size_t bytes = (least_bytes + least_bytes / 4) / GUARD_BYTES * GUARD_BYTES + GUARD_BYTES;
    char *const all =
        mmap(NULL, bytes + 2 * GUARD_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *region = (Region){all + GUARD_BYTES, bytes};
    return all != MAP_FAILED && mprotect(region->start, bytes, PROT_READ | PROT_WRITE) == 0;
}

static inline void *allocate_between_guards(const Maker *maker, const Array *array) {
    Region *const region = &regions[array - maker->arrays];
    const size_t bytes = bytes_of(&array->part);
    if (region->bytes < bytes + GUARD_BYTES && !enlarge_region(region, bytes + GUARD_BYTES)) {
        return NULL;
    }
    const size_t alignment = promised_alignment(maker, array);
    /* A description is made with room on both sides, so that it survives a mistake in make(). */
    const bool has_room = maker->mode == OUTLINING || maker->mode == DESCRIBING;
    switch (has_room ? MISALIGNED : placement_of(maker->recipe.seed)) {
    case AT_THE_END:
        return region->start + (region->bytes - bytes) / alignment * alignment;
    case AT_THE_START:
        return region->start;
    default:
        return region->start + GUARD_BYTES / 2 + misalignment(maker, array);
    }
}

/* The array beside whose guard the address lies, or NULL. */
static inline const Array *array_guarded_at(const Maker *maker, const char *address) {
    for (size_t slot = 0; slot < maker->array_count; slot++) {
        const Region region = regions[slot];
        if (region.start && address >= region.start - GUARD_BYTES &&
            address < region.start + region.bytes + GUARD_BYTES) {
            return &maker->arrays[slot];
        }
    }
    return NULL;
}
