#include "kernels/core/registry.h"

#include <string.h>

const Problem *find_problem(const char *name) {
    const Problem *const *problem = problems;
    while (*problem && strcmp((*problem)->name, name) != 0) {
        problem++;
    }
    return *problem;
}

/* These are exactly the features that cmake/Variants.cmake enables. */
bool isa_available(const char *isa) {
#if defined(__x86_64__)
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (strcmp(isa, "avx2") == 0) {
        return avx2;
    }
    if (strcmp(isa, "avx512") == 0) {
        return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq");
    }
#elif defined(__aarch64__)
    if (strcmp(isa, "neon") == 0) {
        return true;
    }
#endif
    return strcmp(isa, "baseline") == 0;
}

const Build *find_build(const char *ladder, const char *name, const char *isa) {
    const Build *found = NULL;
    for (const Build *build = builds; build->ladder; build++) {
        if (strcmp(build->ladder, ladder) == 0 && strcmp(build->name, name) == 0 &&
            (isa ? strcmp(build->isa, isa) == 0 : isa_available(build->isa))) {
            found = build;
        }
    }
    return found;
}

const Build *fastest_build(const Instance *instance, const char *isa, bool *use_threads) {
    const Problem *const problem = instance->problem;
    const char *const name = problem->fastest(instance->rows, instance->columns, use_threads);
    const Build *const build = find_build(problem->name, name, isa);
    return build ? build : find_build(problem->name, name, NULL);
}

bool variant_accepts(const Variant *variant, const Instance *instance) {
    return !variant->accepts || variant->accepts(instance->rows, instance->columns);
}

const Reader *fastest_reader(void) {
    return find_build(READER_LADDER, "simd", NULL)->reader;
}
