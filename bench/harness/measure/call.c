#include "bench/harness/measure/call.h"

#include "bench/harness/base/clock.h"

#include <stdlib.h>
#include <string.h>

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

void scrub_output(const gb_study *study, const void *input, void *output) {
    memset(output, 0xFE, output_size(study, input)); /* far from any answer, as integer or double */
}

CallResult call_once(Runner runner, void *input, void *output) {
    scrub_output(runner.study, input, output);
    gb_call call = {input, output, runner.threads, .data = runner.variant->data};
    const double start = wall_seconds();
    const bool succeeded = runner.variant->run(&call);
    const double seconds = wall_seconds() - start;
    if (runner.study->reset) {
        runner.study->reset(input);
    }
    return (CallResult){succeeded, seconds, call.vector_operations};
}
