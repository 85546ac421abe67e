#include "bench/harness/measure/call.h"

#include <malloc.h>

const char *variant_isa(const gb_variant *variant) {
    return variant->isa ? variant->isa : "baseline";
}

bool variant_takes(const gb_variant *variant, const gb_case *of) {
    return !variant->accepts || variant->accepts(of->rows, of->columns);
}

size_t output_size(const gb_study *study, const void *input) {
    return study->output_size_of ? study->output_size_of(input) : study->output_size;
}

bool outputs_agree(const gb_study *study, const void *input, const void *expected,
                   const void *actual) {
    return study->agree ? study->agree(input, expected, actual)
                        : memcmp(expected, actual, output_size(study, input)) == 0;
}

void destroy_input(const gb_study *study, void *input) {
    (study->destroy ? study->destroy : free)(input);
}

uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t count) {
    const char *at = bytes;
    for (uint64_t word; count >= sizeof word; at += sizeof word, count -= sizeof word) {
        memcpy(&word, at, sizeof word);
        digest = ((digest << 5 | digest >> 59) ^ word) * 0x9E3779B97F4A7C15U;
    }
    for (; count > 0; count--) {
        digest = (digest ^ (uint8_t)*at++) * 0x9E3779B97F4A7C15U;
    }
    return digest;
}

/* An input that free() releases is one block, whose size malloc knows. */
uint64_t input_digest(const gb_study *study, void *input) {
    if (study->reset || study->digest) {
        return study->reset ? 0 : study->digest(input);
    }
    return study->destroy ? 0 : digest_bytes(0, input, malloc_usable_size(input));
}

bool valgrind_runs(const gb_variant *variant) {
    return strcmp(variant_isa(variant), "avx512") != 0;
}

const gb_variant *build_for_valgrind(const gb_study *study, const gb_variant *variant) {
    const gb_variant *found = variant;
    FOR_BUILDS(build, study, variant) {
        found = build <= variant && !build->unavailable && valgrind_runs(build) ? build : found;
    }
    return found;
}
