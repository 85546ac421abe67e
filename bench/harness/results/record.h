/* A timing, whether it was measured in process, raced as a whole process, or read from a file. */
#pragma once

#include "bench/harness/base/fault.h"
#include "bench/harness/base/json.h"
#include "bench/harness/base/names.h"
#include "bench/harness/base/statistics.h"

#include <math.h>

/* Figures on a record's median row, with their JSON names. Each is NAN where it is unknown. */
// clang-format off
#define METRICS(X)                                                                                 \
    X(real_time) X(real_time_low) X(real_time_high) X(cpu_time)                                    \
    X(speedup) X(speedup_low) X(speedup_high)                                                      \
    X(items_per_second) X(bytes_per_second) X(peak_memory_bytes) X(pool_size)                      \
    X(thread_efficiency) X(vector_peak_share) X(bandwidth_share)                                   \
    X(operations) X(growth_misfit) X(growth_exponent) X(size_exponent)                             \
    X(cycles) X(instructions) X(branch_misses) X(cache_misses)                                    \
    X(branches) X(cross_checked_share) X(loop_overhead) X(l1_misses) X(l2_misses)           \
    X(yardstick_time) X(waiting_share) X(probe_floor) X(working_set_bytes)
// clang-format on

#define DECLARE_METRIC(name) double name;
typedef struct {
    METRICS(DECLARE_METRIC)
} Metrics;

typedef struct {
    const char *name;
    size_t offset;
} MetricField;

extern const MetricField metric_fields[]; /* ends with a NULL name */

static inline double metric_value(const Metrics *metrics, const MetricField *field) {
    return *(const double *)((const char *)metrics + field->offset);
}

typedef enum { TIMED, SKIPPED, FAILED } RecordStatus;

enum { NO_SIZE = -1 }; /* the rows of a benchmark whose name gives no size */

/* One variant, on one instruction set and thread count, in one case. Times are in nanoseconds for
 * one call. */
typedef struct {
    const char *name, *problem, *variant, *isa, *shape;
    int64_t rows, columns; /* columns is 0 in a study with one dimension */
    int64_t pool;          /* its inputs, in a sweep of pools; otherwise 0 */
    int64_t threads;
    const char *builds_on; /* a variant's name, or "" */
    bool only_threads, chart_only;
    bool unpaired;        /* its samples were not interleaved with any others */
    bool threads_unknown; /* its file does not say, and `threads` is 1 only so that it is ranked */
    struct {
        const char *name; /* NULL outside a scan */
        double value;
    } parameter;      /* that hyperfine scanned; `rows` then only puts the cases in order */
    int64_t position; /* in the run, as a file gives it */

    RecordStatus status;
    const char *reason;        /* why it was not timed */
    Fault fault;               /* if it failed in process */
    double exceeds, predicted; /* over the budget: a time that it passed, and a forecast; else 0 */
    const char *baseline;      /* the name of the record that its speed-up is against */
    int64_t iterations;        /* calls in each sample */
    size_t sample_count;       /* 0 if the file holds only aggregates */
    double *real_times, *cpu_times;
    bool quiet; /* its times were taken on a quiet core */
    /* Of a quiet record: every round's time on the core as it was, to hold against one that is not.
     */
    double *shared_times;
    size_t shared_count;
    /* Files of 2.0.0 count waiting for a CPU in each real time, and give that part here. Else NULL.
     */
    double *waiting_times;
    double repetitions, deviation; /* the samples' count and spread, which aggregates give too */
    Metrics metrics;

    struct {
        const char *description, *solver; /* `solver` is the variant that it runs, or "" */
        double user_time, system_time;
        double start_up_time; /* on the smallest input, or 0 */
    } process;                /* for a whole process */
} Record;

/* Consecutive records. */
typedef struct {
    const Record *begin, *end;
} Span;

#define FOR_RECORDS(record, span)                                                                  \
    for (const Record *record = (span).begin; record < (span).end; record++)

/* A record on one thread, with no size, whose metrics are all unknown. */
Record blank_record(const char *problem, const char *name);
void add_times(Record *record, double real_time, double cpu_time);
/* For the latest sample. */
void add_waiting_time(Record *record, double waiting_time);
/* The record as if it had not been timed on a quiet core. Without samples, it stays as it is. */
Record on_shared_core(const Record *record);
/* Sets the median times from the samples, if there are any. */
void summarise_samples(Record *record);
/* The same after its samples have changed. The rates follow the new median. */
void summarise_again(Record *record);

static inline Span span_of(const Record *records, size_t count) {
    return (Span){records, count ? records + count : records};
}
/* Where the record lies on a chart of sizes. */
static inline double size_of(const Record *record) {
    return record->parameter.name ? record->parameter.value : (double)record->rows;
}

/* The bytes of all the inputs that the calls rotate through. */
static inline double working_set_of(const Record *record) {
    const Metrics *const metrics = &record->metrics;
    return metrics->working_set_bytes > 0
               ? metrics->working_set_bytes
               : metrics->bytes_per_second * metrics->real_time / 1e9 * metrics->pool_size;
}

/* Whether it is a team whose threads were kept waiting by other tasks, or by a quota. */
static inline bool lacked_cpus(const Record *record) {
    return record->threads > 1 && record->metrics.waiting_share > 0.1;
}

static inline bool is_baseline(const Record *record) {
    return same_text(record->name, record->baseline);
}

/* The case, or the problem, that `rest` starts with. Empty if `rest` is. */
Span first_case(Span rest);
Span first_problem(Span rest);
#define FOR_SPANS(part, first_of, whole)                                                           \
    for (Span part = first_of(whole); part.begin < part.end;                                       \
         part = first_of((Span){part.end, (whole).end}))

const Record *find_named(Span span, const char *name);
const Record *find_timed(Span span, const char *name);
/* Of two timed records. A quiet time cannot be held against one from a shared core, but within a
 * case their speed-ups can. */
static inline bool is_faster(const Record *record, const Record *other) {
    const bool has_speedups = record->metrics.speedup > 0 && other->metrics.speedup > 0 &&
                              same_text(record->baseline, other->baseline);
    return record->quiet != other->quiet && has_speedups
               ? record->metrics.speedup > other->metrics.speedup
               : record->metrics.real_time < other->metrics.real_time;
}
/* `best` may be NULL, and wins a tie. */
static inline const Record *faster_of(const Record *best, const Record *record) {
    return !best || is_faster(record, best) ? record : best;
}
/* NULL if none was timed. */
const Record *fastest_record(Span span);
static inline bool same_size(const Record *a, const Record *b) {
    return a->rows == b->rows && a->columns == b->columns;
}
/* Whether two records differ only in size, along one line of sizes: squares, or equal columns. */
bool same_sweep(const Record *a, const Record *b);
bool same_case(const Record *a, const Record *b);
bool same_build(const Record *a, const Record *b);

/* Records sorted into groups by a key, in the order in which the keys first came. */
typedef struct {
    const Record **records;
    size_t count;
} Group;

typedef struct {
    Group *groups;
    size_t count;
    json_t *places; /* from a key to its group's index */
} Grouping;

#define FOR_MEMBERS(record, group)                                                                 \
    for (const Record *record, **record##_at = (group).records;                                    \
         record##_at && record##_at < (group).records + (group).count && (record = *record##_at);  \
         record##_at++)
#define FOR_GROUPS(group, grouping) FOR_EACH(group, (grouping).groups, (grouping).count)

void add_to_group(Grouping *grouping, const char *key, const Record *record);

/* The name of the command in a race that shows what starting any process costs. */
#define EMPTY_PROGRAM "true (an empty program)"
