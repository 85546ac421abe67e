#include "bench/harness/base/files.h"
#include "bench/harness/results/analysis.h"
#include "bench/harness/results/formats.h"
#include "bench/harness/results/imports.h"

#include <errno.h>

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
    const size_t index = index_for(loader->places, name, results->count);
    if (index < results->count) {
        return &results->records[index];
    }
    Record record = blank_record(text_field(loader, row, "problem"), name);
    record.variant = valid_text(text_field(loader, row, "variant"));
    record.isa = valid_text(text_field(loader, row, "isa"));
    record.shape = valid_text(text_field(loader, row, "shape"));
    const int64_t rows = integer_field(loader, row, "rows", 0);
    record.rows = rows > 0 ? rows : NO_SIZE;
    record.columns = integer_field(loader, row, "columns", 0);
    record.pool = json_object_get(row, "pool") ? integer_field(loader, row, "pool", 1) : 0;
    record.threads = integer_field(loader, row, "threads", 1);
    record.position = integer_field(loader, row, "family_index", 0);
    record.builds_on = valid_text(json_string_value(json_object_get(row, "builds_on")));
    record.only_threads = json_is_true(json_object_get(row, "only_threads"));
    record.chart_only = json_is_true(json_object_get(row, "chart_only"));
    APPEND(results->records, results->count, record);
    return &results->records[index];
}

static void read_median(Loader *loader, const json_t *row, Record *record) {
    record->quiet = json_is_true(json_object_get(row, "quiet"));
    FOR_JSON(time, json_object_get(row, "shared_times")) {
        const double value = json_number_value(time);
        loader->bad_field = value >= 1e-9 && value < 1e30 ? loader->bad_field : "shared_times";
        APPEND(record->shared_times, record->shared_count, value);
    }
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
        if (record->waiting_times || json_object_get(row, "waiting_time")) {
            add_waiting_time(record, fmax(0, number_in(row, "waiting_time")));
        }
    } else if (is_median) {
        read_median(loader, row, record);
    } else if (same_text(text_in(row, "aggregate_name"), "stddev")) {
        record->deviation = real_time;
        record->repetitions = fmax(1, number_in(row, "repetitions"));
    }
}

/* Files of version 1.0.0 have these times only in their sentence. */
static void read_overrun(const json_t *row, Record *record) {
    static const char known[] = "over the budget: more than ",
                      predicted[] = "over the budget: about ";
    const bool is_known = starts_with(record->reason, known);
    record->exceeds = fmax(0, number_in(row, "exceeds_time"));
    record->predicted = fmax(0, number_in(row, "predicted_time"));
    if (record->exceeds == 0 && (is_known || starts_with(record->reason, predicted))) {
        char *unit = NULL;
        const double number = strtod(record->reason + strlen(is_known ? known : predicted), &unit);
        const double time =
            1e9 * number * (starts_with(unit, " s") ? 1 : 60); /* minutes at least */
        record->exceeds = is_known ? time : 1e7;
        record->predicted = is_known ? 0 : time;
    }
}

static void read_fault(const json_t *row, Record *record) {
    const Names kinds = names_split(FAULT_NAMES);
    for (FaultKind kind = 0; kind < kinds.count; kind++) {
        if (same_text(text_in(row, "fault"), kinds.items[kind])) {
            record->fault =
                (Fault){kind, (size_t)json_integer_value(json_object_get(row, "fault_input")),
                        record->reason};
        }
    }
}

static const char *read_rows(Loader *loader, const json_t *owner, RecordStatus status) {
    const char *const list = (const char *[]){"benchmarks", "skipped", "failed"}[status];
    const json_t *const rows = json_object_get(owner, list);
    FOR_JSON(row, rows) {
        if (status == TIMED) {
            read_timed(loader, row);
        } else {
            Record *const record = record_for(loader, row);
            record->status = status;
            record->reason = valid_text(text_field(loader, row, "reason"));
            read_overrun(row, record);
            read_fault(row, record);
        }
        if (loader->bad_field) {
            return arena_printf("damaged: row %zu of '%s' has no valid '%s'", row_index + 1, list,
                                loader->bad_field);
        }
    }
    return json_is_array(rows) ? NULL : arena_printf("damaged: it has no list '%s'", list);
}

static double position_of(const void *record) {
    return (double)((const Record *)record)->position;
}

static const char *parse_own(const json_t *document, Results *results) {
    const json_int_t version =
        json_integer_value(json_object_get(results->context, "format_version"));
    if (version < 1) {
        return "not a result file of gridbench, Google Benchmark or hyperfine";
    }
    if (version > FORMAT_VERSION) {
        return arena_printf(
            "format version %lld is newer than this gridbench reads (%d); upgrade gridbench",
            (long long)version, FORMAT_VERSION);
    }
    Loader loader = {results, .places = arena_json(json_object())};
    const char *error = NULL;
    for (RecordStatus status = TIMED; status <= FAILED && !error; status++) {
        error = read_rows(&loader, status == TIMED ? document : results->context, status);
    }
    sort_by(results->records, results->count, sizeof(Record), position_of);
    return error;
}

/* Google Benchmark writes NaN and Infinity, which JSON does not have. Each becomes [], which is as
 * much "no number" as null is, and fits in their place. */
static char *without_non_numbers(const char *text, size_t length) {
    char *const copy = memcpy(arena_calloc(length + 1, 1), text, length);
    bool is_quoted = false;
    for (char *at = copy; *at; at++) {
        is_quoted ^= *at == '"';
        at += is_quoted && *at == '\\' && at[1];
        const char *const word = at + (*at == '-');
        if (!is_quoted && (strncasecmp(word, "nan", 3) == 0 || strncasecmp(word, "inf", 3) == 0)) {
            memset(at, ' ', strspn(at, "-NaInfity"));
            at[0] = '[';
            at[1] = ']';
        }
    }
    return copy;
}

/* The samples are the evidence, so the median is taken from them where they are present. */
static const char *settle_times(Results *results) {
    FOR_EACH(record, results->records, results->count) {
        summarise_samples(record);
        if (record->status == TIMED && isnan(record->metrics.real_time)) {
            return arena_printf("damaged: '%s' has neither samples nor a median", record->name);
        }
    }
    return NULL;
}

const char *parse_results(const char *text, size_t length, Results *results) {
    json_error_t syntax;
    json_t *const document = json_loadb(without_non_numbers(text, length), length, 0, &syntax);
    json_t *const context = json_object_get(document, "context");
    *results = (Results){
        .context = arena_json(json_is_object(context) ? json_incref(context) : json_object())};
    const json_t *const commands = json_object_get(document, "results");
    const json_t *const rows = json_object_get(document, "benchmarks");
    const char *const maker = json_object_get(context, "format_version") ? NULL
                              : commands                                 ? "hyperfine"
                              : context && json_is_array(rows)           ? "Google Benchmark"
                                                                         : NULL;
    const char *error = !document  ? arena_printf("not valid JSON at line %d, column %d: %s",
                                                  syntax.line, syntax.column, syntax.text)
                        : !maker   ? parse_own(document, results)
                        : commands ? parse_hyperfine(commands, results)
                                   : parse_google_benchmark(rows, results);
    json_decref(document);
    error = error ? error : settle_times(results);
    if (error) {
        *results = (Results){0};
    } else if (maker) {
        compare_within_cases(results->records, results->count);
        fit_growth(results);
        json_put(results->context, "complete", json_true());
        json_put(results->context, "warnings", json_array());
        if (results->count && results->records[0].unpaired) {
            json_push(json_object_get(results->context, "warnings"),
                      json_text(arena_printf(
                          "these are %s's results, so they are unpaired and unchecked", maker)));
        }
    }
    return error;
}

const char *read_results(const char *file, Results *results) {
    const char *const text = read_text(file);
    if (!text) {
        *results = (Results){0};
        return errno == EFBIG
                   ? "too large: a result file may have 1 GB, or 64 MB if it comes from a pipe"
                   : strerror(errno);
    }
    const size_t mark = byte_order_mark_length(text);
    return parse_results(text + mark, strlen(text) - mark, results);
}

char *result_file_at(const char *path) {
    return arena_printf("%s%s", path, is_folder(path) ? "/run.json" : "");
}

Results load_results(const char *path) {
    const char *const file = result_file_at(path);
    Results results;
    const char *const error = read_results(file, &results);
    if (error) {
        die(STATUS_BAD_USAGE, "%s: %s", file, error);
    }
    if (!json_is_true(json_object_get(results.context, "complete"))) {
        say("warning: %s is incomplete: that run was interrupted", file);
    }
    if (results.count && results.records[0].unpaired) {
        say("%s is not gridbench's own: its times are unpaired, and its answers unchecked", file);
    }
    results.source = path;
    return results;
}
