#include "bench/harness/base/files.h"
#include "bench/harness/results/formats.h"

#include <errno.h>
#include <sys/stat.h>

typedef struct {
    Results *results;
    json_t *places; /* from a record's name to its index */
    const char *bad_field;
} Loader;

static const char *text_field(Loader *loader, const json_t *row, const char *key) {
    const char *const text = json_string_value(json_object_get(row, key));
    loader->bad_field = text ? loader->bad_field : key;
    return text ? text : "";
}

static int64_t integer_field(Loader *loader, const json_t *row, const char *key, int64_t low) {
    const json_t *const value = json_object_get(row, key);
    loader->bad_field =
        json_is_integer(value) && json_integer_value(value) >= low ? loader->bad_field : key;
    return json_integer_value(value);
}

static double time_field(Loader *loader, const json_t *row, const char *key, double least) {
    const json_t *const value = json_object_get(row, key);
    const double time = json_number_value(value);
    loader->bad_field =
        json_is_number(value) && time >= least && time < 1e30 ? loader->bad_field : key;
    return time;
}

static Record *record_for(Loader *loader, const json_t *row) {
    Results *const results = loader->results;
    const char *const name = text_field(loader, row, "run_name");
    const json_t *const place = json_object_get(loader->places, name);
    if (place) {
        return &results->records[json_integer_value(place)];
    }
    Record record = blank_record();
    record.name = record.baseline = valid_text(name);
    record.problem = valid_text(text_field(loader, row, "problem"));
    record.variant = valid_text(text_field(loader, row, "variant"));
    record.isa = valid_text(text_field(loader, row, "isa"));
    record.shape = valid_text(text_field(loader, row, "shape"));
    record.rows = integer_field(loader, row, "rows", 1);
    record.columns = integer_field(loader, row, "columns", 0);
    record.threads = integer_field(loader, row, "threads", 1);
    record.position = integer_field(loader, row, "family_index", 0);
    record.builds_on = valid_text(json_string_value(json_object_get(row, "builds_on")));
    record.only_threads = json_is_true(json_object_get(row, "only_threads"));
    record.chart_only = json_is_true(json_object_get(row, "chart_only"));
    json_put(loader->places, name, json_integer((json_int_t)results->count));
    APPEND(results->records, results->count, record);
    return &results->records[results->count - 1];
}

static void read_median(Loader *loader, const json_t *row, Record *record) {
    record->baseline = valid_text(text_field(loader, row, "baseline"));
    for (const MetricField *field = metric_fields; field->name; field++) {
        const json_t *const value = json_object_get(row, field->name);
        if (value) {
            const double number = json_number_value(value);
            const bool may_fall = strstr(field->name, "exponent") != NULL;
            loader->bad_field = json_is_number(value) && (number >= 0 || may_fall)
                                    ? loader->bad_field
                                    : field->name;
            memcpy((char *)&record->metrics + field->offset, &number, sizeof number);
        }
    }
}

static void read_timed(Loader *loader, const json_t *row) {
    const char *const type = text_field(loader, row, "run_type");
    const bool is_sample = same_text(type, "iteration");
    if (!is_sample && !same_text(type, "aggregate")) {
        loader->bad_field = "run_type";
    }
    if (!same_text(text_field(loader, row, "time_unit"), "ns")) {
        loader->bad_field = "time_unit";
    }
    Record *const record = record_for(loader, row);
    const bool is_median =
        !is_sample && same_text(text_field(loader, row, "aggregate_name"), "median");
    const double real_time =
        time_field(loader, row, "real_time", is_sample || is_median ? 1e-9 : 0);
    const double cpu_time = time_field(loader, row, "cpu_time", 0);
    if (is_sample) {
        record->iterations = integer_field(loader, row, "iterations", 1);
        add_times(record, real_time, cpu_time);
    } else if (is_median) {
        read_median(loader, row, record);
    }
}

static bool read_rows(Loader *loader, const json_t *rows, Fate fate, char error[ERROR_SIZE]) {
    static const char *const lists[] = {"benchmarks", "skipped", "failed"};
    if (!json_is_array(rows)) {
        snprintf(error, ERROR_SIZE, "damaged: it has no list '%s'", lists[fate]);
        return false;
    }
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const json_t *const row = json_array_get(rows, index);
        if (fate == TIMED) {
            read_timed(loader, row);
        } else {
            Record *const record = record_for(loader, row);
            record->fate = fate;
            record->reason = valid_text(text_field(loader, row, "reason"));
        }
        if (loader->bad_field) {
            snprintf(error, ERROR_SIZE, "damaged: row %zu of '%s' has no valid '%s'", index + 1,
                     lists[fate], loader->bad_field);
            return false;
        }
    }
    return true;
}

static bool check_version(const json_t *context, char error[ERROR_SIZE]) {
    const json_int_t version = json_integer_value(json_object_get(context, "format_version"));
    if (version < 1) {
        snprintf(error, ERROR_SIZE, "not a result file of gridbench or of Google Benchmark");
    } else if (version > FORMAT_VERSION) {
        snprintf(error, ERROR_SIZE,
                 "format version %lld is newer than this gridbench reads (%d); upgrade gridbench",
                 (long long)version, FORMAT_VERSION);
    }
    return version >= 1 && version <= FORMAT_VERSION;
}

/* The samples are the evidence, so the median is taken from them where they are present. */
static bool settle_times(Results *results, char error[ERROR_SIZE]) {
    for (size_t index = 0; index < results->count; index++) {
        Record *const record = &results->records[index];
        if (record->sample_count) {
            summarise_samples(record);
        }
        if (record->fate == TIMED && isnan(record->metrics.real_time)) {
            snprintf(error, ERROR_SIZE, "damaged: '%s' has neither samples nor a median",
                     record->name);
            return false;
        }
    }
    return true;
}

static int by_position(const void *a, const void *b) {
    const int64_t left = ((const Record *)a)->position, right = ((const Record *)b)->position;
    return (left > right) - (left < right);
}

bool parse_results(const char *text, size_t length, Results *results, char error[ERROR_SIZE]) {
    json_error_t syntax;
    json_t *const document = json_loadb(text, length, 0, &syntax);
    *results = (Results){.context = json_incref(json_object_get(document, "context"))};
    if (!document) {
        snprintf(error, ERROR_SIZE, "not valid JSON at line %d, column %d: %s", syntax.line,
                 syntax.column, syntax.text);
        return false;
    }
    const json_t *const rows = json_object_get(document, "benchmarks");
    if (json_is_object(results->context) && !json_object_get(results->context, "format_version") &&
        json_is_array(rows)) {
        const bool read = parse_google_benchmark(rows, results, error);
        json_decref(document);
        if (!read) {
            results_free(results);
        }
        return read;
    }
    Loader loader = {results, .places = checked(json_object())};
    const bool valid =
        check_version(results->context, error) && read_rows(&loader, rows, TIMED, error) &&
        read_rows(&loader, json_object_get(results->context, "skipped"), SKIPPED, error) &&
        read_rows(&loader, json_object_get(results->context, "failed"), FAILED, error) &&
        settle_times(results, error);
    json_decref(loader.places);
    json_decref(document);
    if (!valid) {
        results_free(results);
    } else if (results->count) {
        qsort(results->records, results->count, sizeof(Record), by_position);
    }
    return valid;
}

char *result_file_at(const char *path) {
    struct stat status;
    const bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    return phrase("%s%s", path, is_folder ? "/run.json" : "");
}

Results load_results(const char *path) {
    char *const file = result_file_at(path);
    char *const text = read_text(file);
    if (!text) {
        die(STATUS_BAD_USAGE, "%s: %s", file, strerror(errno));
    }
    const size_t mark = byte_order_mark_length(text);
    Results results;
    char error[ERROR_SIZE];
    if (!parse_results(text + mark, strlen(text) - mark, &results, error)) {
        die(STATUS_BAD_USAGE, "%s: %s", file, error);
    }
    if (!json_is_true(json_object_get(results.context, "complete"))) {
        say("warning: %s is incomplete: that run was interrupted", file);
    }
    if (results.count && results.records[0].unpaired) {
        say("%s is Google Benchmark's: its times are unpaired, and its answers unchecked", file);
    }
    results.source = path;
    return results;
}
