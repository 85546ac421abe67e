/* Google Benchmark's own JSON as a run of one study: each family is a variant, and its first
 * argument is the size. */
#include "bench/harness/results/analysis.h"
#include "bench/harness/results/formats.h"

static double nanoseconds_in(const char *unit) {
    static const char *const units[] = {"ns", "us", "ms", "s"};
    for (size_t index = 0; index < sizeof units / sizeof *units; index++) {
        if (same_text(unit, units[index])) {
            return pow(1000, (double)index);
        }
    }
    return NAN;
}

/* The size in a part such as "1024" or "length:1024", or 0. */
static int64_t size_in(const char *part) {
    static const char *const settings[] = {
        "threads:", "iterations:", "repeats:", "min_time:", "min_warmup_time:"};
    for (size_t index = 0; index < sizeof settings / sizeof *settings; index++) {
        if (starts_with(part, settings[index])) {
            return 0;
        }
    }
    const char *const digits = strchr(part, ':') ? strrchr(part, ':') + 1 : part;
    return strspn(digits, "0123456789") == strlen(digits) ? strtoll(digits, NULL, 10) : 0;
}

static Record *record_named(Results *results, const char *name) {
    for (size_t index = results->count; index-- > 0;) {
        if (same_text(results->records[index].name, name)) {
            return &results->records[index];
        }
    }
    Record record = blank_record();
    Names family = {0};
    char *const parts = phrase("%s", name), *rest = parts;
    for (const char *part; (part = strsep(&rest, "/"));) {
        if (family.count && !record.rows && size_in(part)) {
            record.rows = size_in(part);
        } else {
            names_add(&family, part);
        }
    }
    char *const variant = names_join(&family, "/");
    record.name = record.baseline = valid_text(name);
    record.variant = valid_text(variant);
    record.problem = "benchmarks";
    record.isa = "baseline";
    record.shape = record.rows ? "" : "no size";
    record.threads = 1;
    record.unpaired = true;
    record.position = (int64_t)results->count;
    APPEND(results->records, results->count, record);
    names_free(&family);
    return &results->records[results->count - 1];
}

static bool read_row(Results *results, const json_t *row) {
    const bool is_aggregate = same_text(text_in(row, "run_type"), "aggregate");
    const char *const name = text_in(row, *text_in(row, "run_name") ? "run_name" : "name");
    if (is_aggregate && !same_text(text_in(row, "aggregate_name"), "median")) {
        return true;
    }
    Record *const record = record_named(results, name);
    const bool failed = json_is_true(json_object_get(row, "error_occurred"));
    if (failed || json_is_true(json_object_get(row, "skipped"))) {
        record->fate = failed ? FAILED : SKIPPED;
        record->reason = valid_text(text_in(row, failed ? "error_message" : "skip_message"));
        return true;
    }
    const double scale = nanoseconds_in(text_in(row, "time_unit"));
    const double real_time = number_in(row, "real_time") * scale,
                 cpu_time = number_in(row, "cpu_time") * scale;
    record->metrics.real_time = fmax(real_time, 1e-3); /* a ratio needs more than 0 */
    record->metrics.cpu_time = cpu_time;
    record->metrics.items_per_second = number_in(row, "items_per_second");
    record->metrics.bytes_per_second = number_in(row, "bytes_per_second");
    if (!is_aggregate) {
        record->iterations = json_integer_value(json_object_get(row, "iterations"));
        add_times(record, record->metrics.real_time, cpu_time);
    }
    return *name && real_time >= 0 && real_time < 1e30 && cpu_time >= 0;
}

/* The largest size is the headline. */
static int by_falling_size(const void *a, const void *b) {
    const Record *const left = a, *const right = b;
    return left->rows != right->rows ? (left->rows < right->rows) - (left->rows > right->rows)
                                     : (int)(left->position - right->position);
}

bool parse_google_benchmark(const json_t *rows, Results *results, char error[ERROR_SIZE]) {
    FOR_JSON(row, rows) {
        if (!read_row(results, row)) {
            snprintf(error, ERROR_SIZE,
                     "damaged: row %zu of 'benchmarks' has no valid name, time or unit",
                     row_index + 1);
            return false;
        }
    }
    for (size_t index = 0; index < results->count; index++) {
        if (results->records[index].sample_count) {
            summarise_samples(&results->records[index]);
        }
    }
    if (results->count) {
        qsort(results->records, results->count, sizeof(Record), by_falling_size);
    }
    FOR_SPANS(in_case, first_case, all_records(results)) {
        compare_within_case(results->records + (in_case.begin - results->records),
                            (size_t)(in_case.end - in_case.begin));
    }
    fit_growth(results);
    json_put(results->context, "complete", json_true());
    json_put(results->context, "warnings",
             json_pack("[s]",
                       "these are Google Benchmark's results, so they are unpaired and unchecked"));
    return true;
}
