#include "bench/harness/measure/limits.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/base/support.h"
#include "bench/harness/base/system.h"

#include <math.h>
#include <sys/mman.h>
#include <sys/param.h>

#define NAME_ISA(name, bytes, attribute, runs) #name,
const char *const isa_names[ISA_COUNT] = {INSTRUCTION_SETS(NAME_ISA)};

enum { CHAINS = 12, ADDITION_STEPS = 1 << 16, ATTEMPTS = 12, LINE = 64, READ_STREAMS = 8 };

typedef struct {
    void (*add)(void);
    void (*read)(const char *bytes, size_t count);
} Loops;

#ifdef __x86_64__
#define IN_REGISTER "v"
#else
#define IN_REGISTER "w"
#endif

/* These loops measure the machine, so a sanitizer must not slow them. */
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))

/* The empty assembly pins each value in a register, so that nothing is optimised away. Reading
 * several streams at once keeps more requests in flight than one does. */
#define DEFINE_LOOPS(name, width, attributes, runs)                                                \
    typedef int32_t name##_vector __attribute__((vector_size(width), may_alias));                  \
    attributes UNCHECKED static void name##_add(void) {                                            \
        name##_vector sums[CHAINS] = {0}, term = {1};                                              \
        for (int32_t step = 0; step < ADDITION_STEPS; step++) {                                    \
            _Pragma("GCC unroll 12") for (int32_t chain = 0; chain < CHAINS; chain++) {            \
                sums[chain] += term;                                                               \
                __asm__ volatile("" : "+" IN_REGISTER(sums[chain]));                               \
            }                                                                                      \
        }                                                                                          \
    }                                                                                              \
    attributes UNCHECKED static void name##_read(const char *bytes, size_t count) {                \
        const size_t part = count / READ_STREAMS / LINE * LINE;                                    \
        for (size_t offset = 0; offset < part; offset += (width)) {                                \
            _Pragma("GCC unroll 8") for (size_t stream = 0; stream < READ_STREAMS; stream++) {     \
                __asm__ volatile(                                                                  \
                    "" ::IN_REGISTER(*(const name##_vector *)(bytes + stream * part + offset)));   \
            }                                                                                      \
        }                                                                                          \
    }

INSTRUCTION_SETS(DEFINE_LOOPS)

/* None where this CPU lacks the instruction set. */
static Loops loops_for(size_t isa) {
#define LIST_LOOPS(name, bytes, attribute, runs)                                                   \
    (runs) ? (Loops){name##_add, name##_read} : (Loops){0},
    return (Loops[]){INSTRUCTION_SETS(LIST_LOOPS)}[isa];
}

double measure_vector_peak(size_t isa) {
    const Loops loops = loops_for(isa);
    double best = 0;
    for (int32_t attempt = 0; loops.add && attempt < ATTEMPTS; attempt++) {
        const double start = wall_seconds();
        loops.add();
        best = fmax(best, (double)(CHAINS * ADDITION_STEPS) / (wall_seconds() - start));
    }
    return best;
}

double measure_bandwidth(size_t bytes) {
    char *const buffer =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (buffer == MAP_FAILED) {
        return NAN;
    }
    (void)madvise(buffer, bytes, MADV_HUGEPAGE); /* only a hint */
    memset(buffer, 1, bytes);
    Loops widest = {0};
    for (size_t isa = ISA_COUNT - 1; !widest.read; isa--) {
        widest = loops_for(isa);
    }
    double best = NAN;
    const double deadline = wall_seconds() + 0.03;
    for (int32_t attempt = 0; attempt < ATTEMPTS && (attempt < 2 || wall_seconds() < deadline);
         attempt++) {
        const double start = wall_seconds();
        widest.read(buffer, bytes);
        best = fmax(best, (double)bytes / (wall_seconds() - start));
    }

    (void)munmap(buffer, bytes);
    return best;
}

size_t beyond_caches(void) {
    Cache caches[MOST_CACHES];
    const int32_t count = list_caches("", caches);
    const int64_t last_level = count ? caches[count - 1].bytes : 0;
    return (size_t)MIN(MAX(3 * last_level, 64 << 20), 512 << 20);
}
