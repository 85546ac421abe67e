#include "bench/harness/results/formats.h"
#include <sys/param.h>

static json_t *identify(const Record *record, const char *aggregate) {
    char *const name =
        arena_printf("%s%s%s", record->name, aggregate ? "_" : "", aggregate ? aggregate : "");
    json_t *const row = checked(
        json_pack("{ss ss ss ss ss ss sI sI sI}", "name", name, "run_name", record->name, "problem",
                  record->problem, "variant", record->variant, "isa", record->isa, "shape",
                  record->shape, "rows", (json_int_t)MAX(record->rows, 0), "columns",
                  (json_int_t)record->columns, "threads", (json_int_t)record->threads));
    if (record->threads_unknown) {
        (void)json_object_del(row, "threads");
    }
    if (record->parameter.name) {
        json_put_number(row, "rows", record->parameter.value);
    }
    if (record->pool) {
        json_put(row, "pool", json_integer(record->pool));
    }
    if (record->chart_only) {
        json_put(row, "chart_only", json_true());
    }
    if (*record->builds_on) {
        json_put(row, "builds_on", json_text(record->builds_on));
        json_put(row, "only_threads", json_boolean(record->only_threads));
    }
    return row;
}

static json_t *add_row(json_t *rows, const Record *record, size_t family, const char *aggregate,
                       double real_time, double cpu_time) {
    json_t *const row = identify(record, aggregate);
    json_put(row, "family_index", json_integer((json_int_t)family));
    json_put(row, "per_family_instance_index", json_integer(0));
    json_put(row, "run_type", json_text(aggregate ? "aggregate" : "iteration"));
    json_put(row, "repetitions", json_integer((json_int_t)record->repetitions));
    if (aggregate) {
        json_put(row, "aggregate_name", json_text(aggregate));
        json_put(row, "aggregate_unit", json_text("time"));
    }
    json_put(row, "iterations",
             json_integer(aggregate ? (json_int_t)record->sample_count : record->iterations));
    json_put_number(row, "real_time", real_time);
    json_put_number(row, "cpu_time", cpu_time);
    json_put(row, "time_unit", json_text("ns"));
    json_push(rows, row);
    return row;
}

static void add_timed(json_t *rows, const Record *record, size_t family, bool aggregates_only) {
    const size_t count = record->sample_count;
    const double *const real = record->real_times, *const cpu = record->cpu_times;
    for (size_t index = 0; index < count && !aggregates_only; index++) {
        json_t *const row = add_row(rows, record, family, NULL, real[index], cpu[index]);
        json_put(row, "repetition_index", json_integer((json_int_t)index));
        if (record->waiting_times) {
            json_put_number(row, "waiting_time", record->waiting_times[index]);
        }
    }
    if (count > 0) {
        add_row(rows, record, family, "mean", mean_of(real, count), mean_of(cpu, count));
    }
    json_t *const median = add_row(rows, record, family, "median", record->metrics.real_time,
                                   record->metrics.cpu_time);
    json_put(median, "quiet", json_boolean(record->quiet));
    if (record->shared_times) {
        json_put(median, "shared_times", json_array());
        FOR_EACH(time, record->shared_times, record->shared_count) {
            json_push(json_object_get(median, "shared_times"), json_real(*time));
        }
    }
    json_put(median, "baseline", json_text(record->baseline));
    for (const MetricField *field = metric_fields; field->name; field++) {
        json_put_number(median, field->name, metric_value(&record->metrics, field));
    }
    if (isfinite(record->deviation)) {
        add_row(rows, record, family, "stddev", record->deviation,
                count ? standard_deviation(cpu, count) : record->deviation);
    }
}

static json_t *benchmark_rows(const Results *results, bool aggregates_only) {
    json_t *const rows = checked(json_array());
    for (size_t index = 0; index < results->count; index++) {
        if (results->records[index].status == TIMED) {
            add_timed(rows, &results->records[index], index, aggregates_only);
        }
    }
    return rows;
}

/* These have no time, so they would break Google Benchmark's tools among the rows. */
static json_t *untimed_rows(const Results *results, RecordStatus status) {
    json_t *const rows = checked(json_array());
    for (size_t index = 0; index < results->count; index++) {
        if (results->records[index].status == status) {
            json_t *const row = identify(&results->records[index], NULL);
            json_put(row, "family_index", json_integer((json_int_t)index));
            json_put(row, "reason", json_text(results->records[index].reason));
            const Fault fault = results->records[index].fault;
            if (fault.reason) {
                json_put(row, "fault", json_text(names_split(FAULT_NAMES).items[fault.kind]));
                json_put(row, "fault_input", json_integer((json_int_t)fault.input));
            }
            if (results->records[index].exceeds > 0) {
                json_put_number(row, "exceeds_time", results->records[index].exceeds);
                json_put_number(row, "predicted_time", results->records[index].predicted);
            }
            json_push(rows, row);
        }
    }
    return rows;
}

static void dump(FILE *stream, const json_t *value, size_t flags) {
    char *const text = checked(json_dumps(value, flags | JSON_REAL_PRECISION(9)));
    fputs(text, stream);
    free(text);
}

/* One row a line keeps a large file small and easy to search. */
void write_json(FILE *stream, const Results *results, bool aggregates_only) {
    json_t *const context = checked(json_copy(results->context));
    json_put(context, "skipped", untimed_rows(results, SKIPPED));
    json_put(context, "failed", untimed_rows(results, FAILED));
    json_t *const rows = benchmark_rows(results, aggregates_only);
    fputs("{\n\"context\": ", stream);
    dump(stream, context, JSON_INDENT(2));
    fputs(",\n\"benchmarks\": [", stream);
    for (size_t index = 0; index < json_array_size(rows); index++) {
        fputs(index ? ",\n" : "\n", stream);
        dump(stream, json_array_get(rows, index), JSON_COMPACT);
    }
    fputs("\n]\n}\n", stream);
    json_decref(rows);
    json_decref(context);
}

static void write_csv_text(FILE *stream, const char *text) {
    /* The apostrophe keeps a spreadsheet from running the text as a formula. */
    fprintf(stream, "\"%s%s\"", *text && strchr("=+-@\t\r", *text) ? "'" : "",
            escaped(text, "\"", "\"%c"));
}

void write_csv_rows(FILE *stream, const char *keys, const json_t *rows) {
    Names columns = names_split(keys);
    fprintf(stream, "%s\n", keys);
    FOR_JSON(row, rows) {
        for (size_t column = 0; column < columns.count; column++) {
            const json_t *const value = json_object_get(row, columns.items[column]);
            if (json_is_string(value)) {
                write_csv_text(stream, json_string_value(value));
            } else if (json_is_number(value)) {
                fprintf(stream, json_is_integer(value) ? "%.0f" : "%.9g", json_number_value(value));
            } else if (json_is_boolean(value)) {
                fputs(json_is_true(value) ? "true" : "false", stream);
            }
            fputc(column + 1 < columns.count ? ',' : '\n', stream);
        }
    }
}

void write_csv(FILE *stream, const Results *results, bool aggregates_only) {
    Names columns =
        names_split("name,iterations,real_time,cpu_time,time_unit,run_type,aggregate_name,"
                    "repetition_index,problem,variant,isa,shape,rows,columns,threads,baseline");
    for (const MetricField *field = metric_fields; field->name; field++) {
        names_add_once(&columns, field->name);
    }
    names_add(&columns, "quiet");
    json_t *const rows = benchmark_rows(results, aggregates_only);
    write_csv_rows(stream, names_join(&columns, ","), rows);
    json_decref(rows);
}
