#include "bench/app/submissions/exercises/exercise.h"

#include "bench/harness/base/files.h"

const char *write_requests(const Exercise *exercise, const char *name, const void *const *inputs,
                           size_t count) {
    const char *const path = scratch_path(name);
    FILE *const stream = start_input(path);
    for (size_t index = 0; index < count; index++) {
        exercise->write_request(inputs[index], stream);
    }
    finish_input(stream, path);
    return path;
}

void add_constant(Constants *constants, long double value) {
    FOR_EACH(known, &constants->values[0], constants->count) {
        if (*known == value) {
            return;
        }
    }
    if (constants->count < MOST_CONSTANTS && isfinite(value)) {
        constants->values[constants->count++] = value;
    }
}
