#include "bench/harness/results/record.h"

#define DESCRIBE_METRIC(name) {#name, offsetof(Metrics, name)},
const MetricField metric_fields[] = {METRICS(DESCRIBE_METRIC){0}};

Record blank_record(const char *problem, const char *name) {
#define UNKNOWN_METRIC(name) .name = NAN,
    name = valid_text(name);
    return (Record){name,
                    valid_text(problem),
                    name,
                    "baseline",
                    "",
                    NO_SIZE,
                    .threads = 1,
                    .builds_on = "",
                    .baseline = name,
                    .deviation = NAN,
                    .metrics = {METRICS(UNKNOWN_METRIC)},
                    .process = {name, .solver = ""}};
}

void add_times(Record *record, double real_time, double cpu_time) {
    record->cpu_times = array_grow(record->cpu_times, record->sample_count, sizeof(double));
    record->cpu_times[record->sample_count] = cpu_time;
    APPEND(record->real_times, record->sample_count, real_time);
}

void add_waiting_time(Record *record, double waiting_time) {
    const size_t last = record->sample_count - 1;
    if (record->waiting_times || last == 0) {
        record->waiting_times = array_grow(record->waiting_times, last, sizeof(double));
        record->waiting_times[last] = waiting_time;
    }
}

void summarise_samples(Record *record) {
    if (record->sample_count == 0) {
        return;
    }
    const Estimate time = median_of_rounds(record->real_times, record->sample_count, USUAL_RISK);
    record->metrics.real_time = time.value;
    record->metrics.real_time_low = time.low;
    record->metrics.real_time_high = time.high;
    record->metrics.cpu_time = median_of(record->cpu_times, record->sample_count).value;
    record->repetitions = (double)record->sample_count;
    record->deviation = standard_deviation(record->real_times, record->sample_count);
}

void summarise_again(Record *record) {
    Metrics *const metrics = &record->metrics;
    const double before = metrics->real_time;
    summarise_samples(record);
    const double slowdown = metrics->real_time / before;
    metrics->items_per_second /= slowdown;
    metrics->bytes_per_second /= slowdown;
    metrics->vector_peak_share /= slowdown;
    metrics->bandwidth_share /= slowdown;
    metrics->cycles *= slowdown;
}

Record on_shared_core(const Record *record) {
    Record shared = *record;
    if (record->shared_times) {
        shared.quiet = false;
        shared.shared_times = NULL;
        shared.sample_count = shared.shared_count = 0;
        shared.real_times = shared.cpu_times = NULL;
        for (size_t round = 0; round < record->shared_count; round++) {
            add_times(&shared, record->shared_times[round], record->shared_times[round]);
        }
        summarise_again(&shared);
        shared.metrics.probe_floor = shared.metrics.yardstick_time = NAN;
    }
    return shared;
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

const Record *find_named(Span span, const char *name) {
    FOR_RECORDS(record, span) {
        if (same_text(record->name, name)) {
            return record;
        }
    }
    return NULL;
}

const Record *find_timed(Span span, const char *name) {
    const Record *const record = find_named(span, name);
    return record && record->status == TIMED ? record : NULL;
}

const Record *fastest_record(Span span) {
    const Record *fastest = NULL;
    FOR_RECORDS(record, span) {
        fastest = record->status == TIMED ? faster_of(fastest, record) : fastest;
    }
    return fastest;
}

bool same_sweep(const Record *a, const Record *b) {
    const bool square = a->columns && a->rows == a->columns;
    return same_text(a->problem, b->problem) && same_text(a->shape, b->shape) &&
           a->pool == b->pool && square == (b->columns && b->rows == b->columns) &&
           (square || a->columns == b->columns);
}

bool same_case(const Record *a, const Record *b) {
    return same_text(a->problem, b->problem) && same_text(a->shape, b->shape) &&
           a->pool == b->pool && same_size(a, b);
}

bool same_build(const Record *a, const Record *b) {
    return same_text(a->variant, b->variant) && same_text(a->isa, b->isa);
}

void add_to_group(Grouping *grouping, const char *key, const Record *record) {
    grouping->places = grouping->places ? grouping->places : arena_json(json_object());
    const size_t index = index_for(grouping->places, key, grouping->count);
    if (index == grouping->count) {
        APPEND(grouping->groups, grouping->count, (Group){0});
    }
    Group *const group = &grouping->groups[index];
    group->records = array_grow(group->records, group->count, sizeof(Record *));
    group->records[group->count++] = record;
}
