/* Tables with one column for each run. */
#include "bench/harness/report/sweeps.h"
#include "bench/harness/report/views.h"

static Table start_columns(const char *first, const char *alignment, size_t run_count) {
    Table table = table_start(first);
    for (size_t run = 1; run <= run_count; run++) {
        table_add_column(&table, run_count > 1 ? "%srun %zu" : "%sthis run", alignment, run);
    }
    return table;
}

static char *describe_value(const char *key, const json_t *value) {
    if (same_text(key, "memory_bandwidth") && value) {
        return format_text("%sB/s on one thread", rate_text(json_number_value(value)).text);
    }
    if (json_is_boolean(value)) {
        return format_text("%s", json_is_true(value) ? "yes" : "no");
    }
    if (json_is_integer(value)) {
        return format_text("%lld", (long long)json_integer_value(value));
    }
    if (json_is_real(value)) {
        return format_text("%s", rate_text(json_real_value(value)).text);
    }
    return format_text("%s", json_is_string(value) ? json_string_value(value) : "");
}

/* Adds an item to a list in prose. Takes over `list` and `item`. */
static char *extend(char *list, const char *name, char *item) {
    char *const longer =
        format_text("%s%s%s%s%s", list, *list ? "; " : "", name, *name ? " " : "", item);
    free(list);
    free(item);
    return longer;
}

static char *describe(const Results *run, const char *key) {
    json_t *const value = json_object_get(run->context, key);
    char *text = describe_value(key, value);
    for (size_t index = 0; index < json_array_size(value); index++) {
        text = extend(text, "", describe_value("", json_array_get(value, index)));
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        text =
            extend(text, json_object_iter_key(at), describe_value("", json_object_iter_value(at)));
    }
    return text;
}

void write_machines(FILE *stream, const Style *style, const Results *runs, size_t run_count) {
    static const char *const rows[][2] = {
        {"CPU", "cpu_model"},
        {"CPU family", "cpu_family"},
        {"CPUs", "num_cpus"},
        {"vector additions a second", "vector_peak"},
        {"memory bandwidth", "memory_bandwidth"},
        {"compiler", "compiler"},
        {"flags", "flags"},
        {"commit", "commit"},
        {"date", "date"},
        {"rounds", "repetitions"},
        {"seed", "seed"},
        {"hardware counters", "hardware_counters"},
        {"complete", "complete"},
        {"warnings", "warnings"},
    };
    Table table = start_columns("property", "", run_count);
    for (size_t row = 0; row < sizeof rows / sizeof rows[0]; row++) {
        table_add(&table, "%s", rows[row][0]);
        for (size_t run = 0; run < run_count; run++) {
            char *const text = describe(&runs[run], rows[row][1]);
            table_add(&table, "%s", *text ? text : "none");
            free(text);
        }
    }
    table_finish(&table, stream, style);
}

const Record *counterpart(const Results *run, const Record *record) {
    FOR_SPANS(in_case, first_case, problem_records(run, record->problem)) {
        if (same_sweep(in_case.begin, record) && in_case.begin->rows == record->rows) {
            const Record *const rung = find_rung(in_case, record->variant);
            return rung && rung->threads == record->threads ? rung : NULL;
        }
    }
    return NULL;
}

void write_side_by_side(FILE *stream, const Style *style, const Results *runs, size_t run_count,
                        const char *problem) {
    Table table = start_columns("input,variant", ">", run_count);
    FOR_SPANS(in_case, first_case, problem_records(&runs[0], problem)) {
        FOR_RECORDS(record, in_case) {
            if (!is_rung(in_case, record)) {
                continue;
            }
            table_add(&table, "%s", case_text(record).text);
            table_add(&table, "%s", record->variant);
            for (size_t run = 0; run < run_count; run++) {
                const Record *const other = counterpart(&runs[run], record);
                table_add(&table, other && !same_text(other->isa, record->isa) ? "%s (%s)" : "%s",
                          other ? time_text(other->metrics.real_time).text : "",
                          other ? other->isa : "");
            }
        }
    }
    table_finish(&table, stream, style);
}
