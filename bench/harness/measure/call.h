/* Calling a study's callbacks, with the defaults for those that it leaves out. */
#pragma once

#include "bench/harness/base/support.h"

#include <gridbench.h>

/* One variant at one thread count. */
typedef struct {
    const gb_study *study;
    const gb_variant *variant;
    int32_t threads;
} Runner;

/* A case with one dimension has no columns. */
static inline double case_elements(const gb_case *of) {
    return (double)of->rows * (double)(of->columns > 1 ? of->columns : 1);
}

/* The variant's declared operations, or else the elements of the case. */
static inline double operations_of(const gb_variant *variant, const gb_case *of) {
    return variant->operations ? variant->operations(of->rows, of->columns) : case_elements(of);
}

#define FOR_VARIANTS(variant, study) FOR_EACH(variant, (study)->variants, (study)->variant_count)

/* The builds of a variant are those of its name, narrowest first. */
#define FOR_BUILDS(build, study, variant)                                                          \
    FOR_VARIANTS(build, study)                                                                     \
        if (strcmp((build)->name, (variant)->name) == 0)

/* Valgrind runs no AVX-512. */
bool valgrind_runs(const gb_variant *variant);
/* The widest build up to this one that Valgrind runs, or this one if there is none. */
const gb_variant *build_for_valgrind(const gb_study *study, const gb_variant *variant);
const char *variant_isa(const gb_variant *variant);
bool variant_takes(const gb_variant *variant, const gb_case *of);

/* Whether all right outputs for one input have one digest. */
static inline bool has_exact_outputs(const gb_study *study) {
    return !study->agree || study->output_digest;
}

size_t output_size(const gb_study *study, const void *input);
bool outputs_agree(const gb_study *study, const void *input, const void *expected,
                   const void *actual);
void destroy_input(const gb_study *study, void *input);

/* Changes when a call writes to the input. Always 0 where calls may, or its layout is unknown. */
uint64_t input_digest(const gb_study *study, void *input);

/* Folds some bytes into a digest. */
uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t count);
