#include "kernels/core/memory.h"

#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

static size_t round_up(size_t bytes, size_t multiple) {
    return (bytes + multiple - 1) / multiple * multiple;
}

void *allocate(int64_t count, size_t element_size) {
    return aligned_alloc(CACHE_LINE, round_up((size_t)count * element_size + 1, CACHE_LINE));
}

void *allocate_bulk(int64_t count, size_t element_size) {
    if ((size_t)count * element_size < HUGE_PAGE / 4) {
        return allocate(count, element_size);
    }
    const size_t bytes = round_up((size_t)count * element_size, HUGE_PAGE);
    void *const block = aligned_alloc(HUGE_PAGE, bytes);
#ifdef MADV_HUGEPAGE
    if (block) {
        (void)madvise(block, bytes, MADV_HUGEPAGE); /* only a hint */
    }
#endif
    return block;
}
