#include "bench/harness/measure/limits.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/base/support.h"
#include "bench/harness/measure/team.h"

#include <math.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

const char *const isa_names[ISA_COUNT] = {"baseline", "neon", "avx2", "avx512"};

enum { CHAINS = 12, ADDITION_STEPS = 1 << 16, ATTEMPTS = 12, LINE = 64, READ_STREAMS = 8 };

typedef struct {
    void (*add)(void);
    void (*read)(const char *bytes, size_t count);
} Loops;

/* The empty assembly pins each value in a register, so that nothing is optimised away. Reading
 * several streams at once keeps more requests in flight than one does. */
#define DEFINE_LOOPS(name, width, constraint, attributes)                                          \
    typedef int32_t name##_vector __attribute__((vector_size(width), may_alias));                  \
    attributes static void name##_add(void) {                                                      \
        name##_vector sums[CHAINS] = {0}, term = {1};                                              \
        for (int32_t step = 0; step < ADDITION_STEPS; step++) {                                    \
            _Pragma("GCC unroll 12") for (int32_t chain = 0; chain < CHAINS; chain++) {            \
                sums[chain] += term;                                                               \
                __asm__ volatile("" : "+" constraint(sums[chain]));                                \
            }                                                                                      \
        }                                                                                          \
    }                                                                                              \
    attributes static void name##_read(const char *bytes, size_t count) {                          \
        const size_t part = count / READ_STREAMS / LINE * LINE;                                    \
        for (size_t offset = 0; offset < part; offset += (width)) {                                \
            _Pragma("GCC unroll 8") for (size_t stream = 0; stream < READ_STREAMS; stream++) {     \
                __asm__ volatile(                                                                  \
                    "" ::constraint(*(const name##_vector *)(bytes + stream * part + offset)));    \
            }                                                                                      \
        }                                                                                          \
    }

#ifdef __x86_64__
DEFINE_LOOPS(narrow, 16, "x", )
DEFINE_LOOPS(avx2, 32, "x", __attribute__((target("avx2"))))
DEFINE_LOOPS(avx512, 64, "v", __attribute__((target("avx512f"))))
#else
DEFINE_LOOPS(narrow, 16, "w", )
#endif

static Loops loops_for(const char *isa) {
#ifdef __x86_64__
    if (same_text(isa, "avx512") && __builtin_cpu_supports("avx512f")) {
        return (Loops){avx512_add, avx512_read};
    }
    if (same_text(isa, "avx2") && __builtin_cpu_supports("avx2")) {
        return (Loops){avx2_add, avx2_read};
    }
    const bool narrow = same_text(isa, "baseline");
#else
    const bool narrow = same_text(isa, "baseline") || same_text(isa, "neon");
#endif
    return narrow ? (Loops){narrow_add, narrow_read} : (Loops){0};
}

double measure_vector_peak(const char *isa) {
    const Loops loops = loops_for(isa);
    double best = NAN;
    for (int32_t attempt = 0; loops.add && attempt < 4 * ATTEMPTS; attempt++) {
        const double start = wall_seconds();
        loops.add();
        best = fmax(best, (double)CHAINS * ADDITION_STEPS / (wall_seconds() - start));
    }
    return best;
}

double measure_bandwidth(size_t bytes, int32_t threads) {
    char *const buffer =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (buffer == MAP_FAILED) {
        return NAN;
    }
    (void)madvise(buffer, bytes, MADV_HUGEPAGE); /* only a hint */
    memset(buffer, 1, bytes);
    Loops widest = {0};
    for (int32_t isa = ISA_COUNT - 1; !widest.read; isa--) {
        widest = loops_for(isa_names[isa]);
    }
    threads = team_start(threads);
    const size_t share = bytes / (size_t)threads / LINE * LINE;
    double best = NAN;
    const double deadline = wall_seconds() + 0.03;
    for (int32_t attempt = 0; attempt < ATTEMPTS && (attempt < 2 || wall_seconds() < deadline);
         attempt++) {
        const double start = wall_seconds();
#pragma omp parallel for num_threads(threads)
        for (int32_t thread = 0; thread < threads; thread++) {
            widest.read(buffer + (size_t)thread * share, share);
        }
        best = fmax(best, (double)bytes / (wall_seconds() - start));
    }
    team_park();
    (void)munmap(buffer, bytes);
    return best;
}

size_t beyond_caches(void) {
    const size_t megabyte = 1 << 20, last_level = (size_t)MAX(sysconf(_SC_LEVEL3_CACHE_SIZE), 0);
    return MIN(MAX(3 * last_level, 64 * megabyte), 512 * megabyte);
}
