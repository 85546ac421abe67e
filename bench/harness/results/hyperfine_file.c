#include "bench/harness/results/hyperfine_file.h"

#include "bench/harness/base/files.h"

static char *copy_of(const json_t *result, const char *key) {
    return *text_in(result, key) ? phrase("%s", text_in(result, key)) : NULL;
}

/* A signal leaves null. */
static bool is_failure(const json_t *code) {
    return json_is_null(code) || json_integer_value(code) != 0;
}

static bool add_command(Timings *timings, const json_t *result) {
    Timing timing = {copy_of(result, *text_in(result, "name") ? "name" : "command"),
                     copy_of(result, "description"), .variant = copy_of(result, "variant")};
    FOR_JSON(time, json_object_get(result, "times")) {
        APPEND(timing.seconds, timing.count, json_number_value(time));
    }
    FOR_JSON(code, json_object_get(result, "exit_codes")) {
        timing.failed |= is_failure(code);
    }
    FOR_JSON(measurement, json_object_get(result, "measurements")) {
        timing.failed |= is_failure(json_object_get(measurement, "exit_code"));
        const json_t *const time = json_object_get(measurement, "time_wall_clock");
        APPEND(timing.seconds, timing.count,
               same_text(text_in(time, "unit"), "second") ? number_in(time, "value") : NAN);
    }
    timing.user_seconds = number_in(result, "user") * (double)timing.count;
    timing.system_seconds = number_in(result, "system") * (double)timing.count;
    APPEND(timings->items, timings->count, timing);
    bool valid = timing.name && timing.count > 0;
    for (size_t index = 0; index < timing.count; index++) {
        valid &= timing.seconds[index] > 0;
    }
    return valid;
}

bool read_timings(const char *path, Timings *timings) {
    json_t *const document = json_load_file(path, 0, NULL);
    const json_t *const results = json_object_get(document, "results");
    bool valid = json_array_size(results) > 0;
    FOR_JSON(result, results) {
        valid &= add_command(timings, result);
    }
    if (!valid) {
        say("%s: not a whole file from hyperfine", path);
    }
    json_decref(document);
    return valid;
}

static json_t *describe_timing(const Timing *timing) {
    json_t *const result =
        checked(json_pack("{so so so s[] s[]}", "command", json_text(timing->name), "description",
                          json_text(timing->description), "variant", json_text(timing->variant),
                          "times", "exit_codes"));
    double least = INFINITY, most = 0;
    for (size_t index = 0; index < timing->count; index++) {
        json_push(json_object_get(result, "times"), json_real(timing->seconds[index]));
        json_push(json_object_get(result, "exit_codes"), json_integer(0));
        least = fmin(least, timing->seconds[index]);
        most = fmax(most, timing->seconds[index]);
    }
    json_put_number(result, "mean", mean_of(timing->seconds, timing->count));
    json_put_number(result, "stddev", standard_deviation(timing->seconds, timing->count));
    json_put_number(result, "median", median_of(timing->seconds, timing->count).value);
    json_put_number(result, "min", least);
    json_put_number(result, "max", most);
    json_put_number(result, "user", timing->user_seconds / (double)timing->count);
    json_put_number(result, "system", timing->system_seconds / (double)timing->count);
    return result;
}

void write_timings(const char *path, const Timings *timings) {
    json_t *const document = checked(json_pack("{s[]}", "results"));
    for (size_t index = 0; index < timings->count; index++) {
        json_push(json_object_get(document, "results"), describe_timing(&timings->items[index]));
    }
    Output output = output_open(path);
    write_json_value(output.stream, document, JSON_INDENT(2));
    output_commit(&output);
    json_decref(document);
}

void timing_free(Timing *timing) {
    free(timing->seconds);
}

void timings_free(Timings *timings) {
    for (size_t index = 0; index < timings->count; index++) {
        timing_free(&timings->items[index]);
    }
    free(timings->items);
    *timings = (Timings){0};
}
