/* Calling a study's callbacks, with the defaults for those that it leaves out. */
#pragma once

#include <gridbench.h>

/* One variant at one thread count. */
typedef struct {
    const gb_study *study;
    const gb_variant *variant;
    int32_t threads;
} Runner;

typedef struct {
    bool succeeded;
    double seconds;
    double vector_operations;
} CallResult;

const char *variant_isa(const gb_variant *variant);
bool variant_takes(const gb_variant *variant, const gb_case *of);

size_t output_size(const gb_study *study, const void *input);
bool outputs_agree(const gb_study *study, const void *input, const void *expected,
                   const void *actual);
void destroy_input(const gb_study *study, void *input);

/* Fills the output with garbage, so that an earlier answer cannot pass for a new one. */
void scrub_output(const gb_study *study, const void *input, void *output);

/* Scrubs the output, times one call, and resets the input. */
CallResult call_once(Runner runner, void *input, void *output);
