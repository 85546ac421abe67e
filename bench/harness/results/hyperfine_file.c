#include "bench/harness/results/hyperfine_file.h"

#include <jansson.h>

static bool add_command(Timings *timings, const json_t *result) {
    const json_t *const times = json_object_get(result, "times");
    const char *const name = json_string_value(json_object_get(result, "command"));
    const size_t count = json_array_size(times);
    double *const seconds = zeroed(count, sizeof *seconds);
    bool valid = name && count > 0;
    for (size_t index = 0; index < count; index++) {
        seconds[index] = json_number_value(json_array_get(times, index));
        valid &= seconds[index] > 0;
    }
    if (valid) {
        names_add(&timings->names, name);
        APPEND(timings->seconds, timings->count, median_of(seconds, count));
    }
    free(seconds);
    return valid;
}

bool read_timings(const char *path, Timings *timings) {
    json_t *const document = json_load_file(path, 0, NULL);
    const json_t *const results = json_object_get(document, "results");
    bool valid = json_array_size(results) > 0;
    for (size_t index = 0; valid && index < json_array_size(results); index++) {
        valid = add_command(timings, json_array_get(results, index));
    }
    if (!valid) {
        say("%s: not a whole file from hyperfine", path);
    }
    json_decref(document);
    return valid;
}

void timings_free(Timings *timings) {
    names_free(&timings->names);
    free(timings->seconds);
}
