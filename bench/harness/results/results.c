#include "bench/harness/results/results.h"

#define DESCRIBE_METRIC(name) {#name, offsetof(Metrics, name)},
const MetricField metric_fields[] = {METRICS(DESCRIBE_METRIC){0}};

Record blank_record(void) {
#define UNKNOWN_METRIC(name) .name = NAN,
    return (Record){.builds_on = "", .metrics = {METRICS(UNKNOWN_METRIC)}};
}

void add_times(Record *record, double real_time, double cpu_time) {
    record->cpu_times = grown(record->cpu_times, record->sample_count, sizeof(double));
    record->cpu_times[record->sample_count] = cpu_time;
    APPEND(record->real_times, record->sample_count, real_time);
}

void summarise_samples(Record *record) {
    const Estimate time = median_of_rounds(record->real_times, record->sample_count);
    record->metrics.real_time = time.value;
    record->metrics.real_time_low = time.low;
    record->metrics.real_time_high = time.high;
    record->metrics.cpu_time = median_of(record->cpu_times, record->sample_count).value;
}

void results_free(Results *results) {
    for (size_t index = 0; index < results->count; index++) {
        free(results->records[index].real_times);
        free(results->records[index].cpu_times);
    }
    free(results->records);
    json_decref(results->context);
    json_decref(results->profile);

    *results = (Results){0};
}

Span all_records(const Results *results) {
    return (Span){results->records,
                  results->count ? results->records + results->count : results->records};
}

Span first_problem(Span rest) {
    const Record *end = rest.begin;
    while (end < rest.end && same_text(end->problem, rest.begin->problem)) {
        end++;
    }
    return (Span){rest.begin, end};
}

Span first_case(Span rest) {
    const Record *const first = rest.begin, *end = first;
    while (end < rest.end && same_case(end, first)) {
        end++;
    }
    return (Span){first, end};
}

Span problem_records(const Results *results, const char *problem) {
    FOR_SPANS(records, first_problem, all_records(results)) {
        if (same_text(records.begin->problem, problem)) {
            return records;
        }
    }
    return (Span){0};
}

const Record *find_timed(Span span, const char *name) {
    FOR_RECORDS(record, span) {
        if (record->fate == TIMED && same_text(record->name, name)) {
            return record;
        }
    }
    return NULL;
}

const Record *fastest_record(Span span) {
    const Record *fastest = NULL;
    FOR_RECORDS(record, span) {
        if (record->fate == TIMED &&
            (!fastest || record->metrics.real_time < fastest->metrics.real_time)) {
            fastest = record;
        }
    }
    return fastest;
}

bool same_sweep(const Record *a, const Record *b) {
    const bool square = a->rows == a->columns;
    return same_text(a->problem, b->problem) && same_text(a->shape, b->shape) &&
           square == (b->rows == b->columns) && (square || a->columns == b->columns);
}

bool same_case(const Record *a, const Record *b) {
    return same_text(a->problem, b->problem) && same_text(a->shape, b->shape) &&
           a->rows == b->rows && a->columns == b->columns;
}

bool same_build(const Record *a, const Record *b) {
    return same_text(a->variant, b->variant) && same_text(a->isa, b->isa);
}

const char *context_text(const Results *results, const char *key) {
    return text_in(results->context, key);
}

const char *study_text(const Results *results, const char *problem, const char *key,
                       const char *variant) {
    const json_t *const study =
        json_object_get(json_object_get(results->context, "studies"), problem);
    return variant ? text_in(json_object_get(study, key), variant) : text_in(study, key);
}
