/* Each counter has a cache line of its own. */
#include <omp.h>
#include <stddef.h>
#include <stdint.h>

uint64_t count_odd(const uint8_t *values, size_t n) {
    enum { MOST_THREADS = 64, SPACING = 16 };
    volatile uint64_t counts[MOST_THREADS * SPACING] = {0}; /* so that each addition is stored */
#pragma omp parallel num_threads(omp_get_max_threads() < MOST_THREADS ? omp_get_max_threads()      \
                                                                      : MOST_THREADS)
    {
        const size_t own = (size_t)omp_get_thread_num() * SPACING;
#pragma omp for
        for (size_t index = 0; index < n; index++) {
            counts[own] += values[index] % 2;
        }
    }
    uint64_t total = 0;
    for (size_t thread = 0; thread < MOST_THREADS; thread++) {
        total += counts[thread * SPACING];
    }
    return total;
}
