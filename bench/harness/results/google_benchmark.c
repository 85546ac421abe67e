/* Google Benchmark's own JSON as a run of one study: each family is a variant, and its first
 * argument is the size. */
#include "bench/harness/results/imports.h"

#include <ctype.h>

/* How a file counts the time of several threads. Every file is read into the first form, in which
 * a time falls and a rate rises as threads are added. */
typedef enum {
    CONVERTED,       /* a copy that gridbench has written */
    WALL_TIME,       /* before 1.9.0: the time on the wall, over the iterations of all threads */
    SUMMED_TIME,     /* the sum of the threads' times, which is also what a rate is divided by */
    SUMMED_TIME_ONLY /* from 1.9.5: a rate is divided by the threads' mean time */
} Convention;

typedef struct {
    Results *results;
    json_t *places;   /* from a benchmark's identity to the index of its latest record */
    json_t *copies;   /* from a name to how many benchmarks have it */
    json_t *families; /* from a variant to its place in the file */
    Convention convention;
} Import;

/* The oldest files name no unit. */
static double nanoseconds_in(const char *unit) {
    static const char *const units[] = {"ns", "us", "ms", "s"};
    for (size_t index = 0; index < COUNT_OF(units); index++) {
        if (!*unit || same_text(unit, units[index])) {
            return pow(1000, (double)index);
        }
    }
    return NAN;
}

/* The size in a part such as "1024", "length:1024" or, in older files, "1k". */
static int64_t size_in(const char *part) {
    const char *const colon = strrchr(part, ':'), *const digits = colon ? colon + 1 : part;
    if (!isdigit((uint8_t)*digits) ||
        (colon && is_listed(arena_printf("%.*s", (int)(colon - part), part),
                            "iterations,repeats,min_time,min_warmup_time"))) {
        return NO_SIZE;
    }
    static const char prefixes[] = "kMG";
    const char *const end = digits + strspn(digits, "0123456789.");
    const char *const prefix = *end && !end[1] ? strchr(prefixes, *end) : NULL;
    const double size =
        strtod(digits, NULL) * (prefix ? pow(1024, (double)(prefix - prefixes + 1)) : 1);
    return (prefix || (!*end && !strchr(digits, '.'))) && size < 1e18 ? llround(size) : NO_SIZE;
}

static Record new_record(Import *import, const char *name) {
    const char *const copy = copy_mark(import->copies, name);
    Record record = blank_record("benchmarks", arena_printf("%s%s", name, copy));
    Names family = {0};
    char *rest = arena_printf("%s", name);
    for (const char *part; (part = strsep(&rest, "/"));) {
        if (family.count && starts_with(part, "threads:") && size_in(part) > 0) {
            record.threads = size_in(part);
        } else if (family.count && record.rows == NO_SIZE && size_in(part) != NO_SIZE) {
            record.rows = size_in(part);
        } else {
            names_add(&family, part);
        }
    }
    record.variant = arena_printf("%s%s", names_join(&family, "/"), copy);
    record.shape = record.rows == NO_SIZE ? "no size" : "";
    record.unpaired = true;
    record.position = (int64_t)index_for(import->families, record.variant, import->results->count);
    return record;
}

/* Two benchmarks may have one name. Newer files number them, and in older ones the second shows by
 * starting again: with a first repetition, or with a sample after the aggregates. */
static Record *record_for(Import *import, const json_t *row, const char *name,
                          const char *aggregate) {
    Results *const results = import->results;
    const double family = number_in(row, "family_index");
    const char *const key =
        isnan(family)
            ? name
            : arena_printf("%s\n%g %g", name, family, number_in(row, "per_family_instance_index"));
    const json_t *const place = json_object_get(import->places, key);
    Record *const known = place ? &results->records[json_integer_value(place)] : NULL;
    if (known && (!isnan(family) || *aggregate ||
                  (number_in(row, "repetition_index") != 0 && isnan(known->deviation)))) {
        return known;
    }
    const Record record = new_record(import, name);
    json_put(import->places, key, json_integer((json_int_t)results->count));
    APPEND(results->records, results->count, record);
    return &results->records[results->count - 1];
}

/* The aggregate that the row holds, or "" for a sample. An older file only adds it to the name, so
 * it is then taken off. A benchmark may itself be called "row_mean", but has no deviation next. */
static const char *aggregate_in(const Import *import, const json_t *row, const json_t *next,
                                char *name) {
    if (*text_in(row, "run_type")) {
        return same_text(text_in(row, "run_type"), "aggregate") ? text_in(row, "aggregate_name")
                                                                : "";
    }
    char *const last = strrchr(name, '_');
    if (!last || !is_listed(last + 1, "mean,median,stddev,cv,BigO,RMS")) {
        return "";
    }
    *last = '\0';
    if (isupper((uint8_t)last[1]) || json_object_get(import->copies, name) ||
        same_text(text_in(next, "name"), arena_printf("%s_stddev", name)) ||
        same_text(text_in(next, "name"), arena_printf("%s_median", name))) {
        return last + 1;
    }
    *last = '_';
    return "";
}

/* A rate is divided by the CPU time, unless the name asks for another clock. The process's CPU time
 * holds all threads already, before they are summed. */
static double rate_factor(Convention convention, const char *name, double threads) {
    const bool is_by_wall = strstr(name, "/real_time") || strstr(name, "/manual_time");
    const bool is_by_process = !is_by_wall && strstr(name, "/process_time");
    switch (convention) {
    case WALL_TIME:
        return is_by_wall ? 1 : threads;
    case SUMMED_TIME:
        return is_by_process ? threads * threads : threads;
    case SUMMED_TIME_ONLY:
        return is_by_process ? threads : 1;
    default:
        return 1;
    }
}

/* Files have a version since 1.8.4. But that is whatever git or the build system called the source,
 * which may be a release before the change, or another project's tag. So the times come first. A
 * thread cannot use more CPU time than passes, so a lower real time shows that it was divided. */
static Convention convention_of(const json_t *rows, const json_t *context) {
    if (json_object_get(context, "threads_converted")) {
        return CONVERTED;
    }
    if (!json_object_get(context, "library_version")) {
        return WALL_TIME;
    }
    bool looks_summed = false;
    FOR_JSON(row, rows) {
        const double threads = number_in(row, "threads");
        const double ratio = number_in(row, "real_time") / number_in(row, "cpu_time");
        if (threads > 1 &&
            !matches(text_in(row, "name"), "/(process|manual)_time|_(stddev|cv|BigO|RMS)$")) {
            if (ratio < 0.9) {
                return WALL_TIME;
            }
            looks_summed |= ratio < 1.1 && !(threads > number_in(context, "num_cpus"));
        }
    }
    const char *const version =
        text_in(context, "library_version") + (*text_in(context, "library_version") == 'v');
    if (!looks_summed && starts_with(version, "1.8.")) {
        return WALL_TIME;
    }
    return starts_with(version, "1.") && strverscmp(version, "1.9.5") < 0 ? SUMMED_TIME
                                                                          : SUMMED_TIME_ONLY;
}

static bool read_row(Import *import, const json_t *row, const json_t *next) {
    char *const name =
        arena_printf("%s", text_in(row, *text_in(row, "run_name") ? "run_name" : "name"));
    const char *const aggregate = aggregate_in(import, row, next, name);
    if (*aggregate && !is_listed(aggregate, "mean,median,stddev")) {
        return true;
    }
    Record *const record = record_for(import, row, name, aggregate);
    const bool failed = json_is_true(json_object_get(row, "error_occurred"));
    if (failed || json_is_true(json_object_get(row, "skipped"))) {
        record->status = failed ? FAILED : SKIPPED;
        record->reason = valid_text(text_in(row, failed ? "error_message" : "skip_message"));
        return true;
    }
    const double scale = nanoseconds_in(text_in(row, "time_unit"));
    const double threads = import->convention >= SUMMED_TIME ? (double)record->threads : 1;
    const double rate_scale = rate_factor(import->convention, name, (double)record->threads);
    const double real_time = number_in(row, "real_time") * scale / threads;
    const double cpu_time =
        fmax(0, number_in(row, "cpu_time") * scale) / (strstr(name, "/process_time") ? threads : 1);
    if (same_text(aggregate, "stddev")) {
        /* For a while, an aggregate gave the count only as its iterations. */
        const char *const count = number_in(row, "repetitions") < 2 ? "iterations" : "repetitions";
        record->repetitions = fmax(1, number_in(row, count));
        record->deviation = real_time;
        return !isnan(record->metrics.real_time);
    }
    record->metrics.real_time = fmax(real_time, 1e-3); /* a ratio needs more than 0 */
    record->metrics.cpu_time = cpu_time;
    record->metrics.items_per_second = number_in(row, "items_per_second") * rate_scale;
    record->metrics.bytes_per_second = number_in(row, "bytes_per_second") * rate_scale;
    if (!*aggregate) {
        record->iterations = json_integer_value(json_object_get(row, "iterations"));
        add_times(record, record->metrics.real_time, cpu_time);
    }
    return *name && real_time >= 0 && real_time < 1e30;
}

/* No CPU does anything in a fiftieth of a cycle. */
static void leave_out_if_optimised_away(Record *record) {
    const double least_time = 0.005;
    if (record->status == TIMED &&
        record->metrics.real_time * (double)record->threads < least_time) {
        record->status = SKIPPED;
        record->reason = "optimised away: it takes no time, so the compiler has removed its work";
    }
}

/* The largest size is the headline. */
static int by_falling_size(const void *a, const void *b) {
    const Record *const left = a, *const right = b;
    if (left->rows != right->rows) {
        return left->rows < right->rows ? 1 : -1;
    }
    return left->position != right->position ? (int)(left->position - right->position)
                                             : strverscmp(left->name, right->name);
}

const char *parse_google_benchmark(const json_t *rows, Results *results) {
    Import import = {.results = results,
                     .places = arena_json(json_object()),
                     .copies = arena_json(json_object()),
                     .families = arena_json(json_object()),
                     .convention = convention_of(rows, results->context)};
    json_put(results->context, "threads_converted", json_true()); /* for `compare --out` */
    const char *error = NULL;
    FOR_JSON(row, rows) {
        if (!error && !read_row(&import, row, json_array_get(rows, row_index + 1))) {
            error = arena_printf("damaged: row %zu of 'benchmarks' has no valid name, time or unit",
                                 row_index + 1);
        }
    }
    FOR_EACH(record, results->records, results->count) {
        leave_out_if_optimised_away(record);
    }
    if (results->count) {
        qsort(results->records, results->count, sizeof(Record), by_falling_size);
    }
    return error;
}
