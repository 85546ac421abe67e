#include "bench/harness/report/sweeps.h"

static int by_size(const void *a, const void *b) {
    const int64_t left = ((const Span *)a)->begin->rows, right = ((const Span *)b)->begin->rows;
    return (left > right) - (left < right);
}

Sweep sweep_from(Span problem, Span in_case) {
    Sweep sweep = {0};
    FOR_SPANS(other, first_case, problem) {
        if (same_sweep(other.begin, in_case.begin)) {
            if (other.begin < in_case.begin) {
                return sweep;
            }
            APPEND(sweep.cases, sweep.count, other);
        }
    }
    if (sweep.count) {
        qsort(sweep.cases, sweep.count, sizeof(Span), by_size);
    }
    return sweep;
}

bool grows_exponentially(const Group *rungs) {
    const Record *points[3] = {0}; /* the first, the second and the last */
    for (size_t index = 0; index < rungs->count; index++) {
        const Record *const rung = rungs->records[index];
        if (rung->metrics.operations > 0) {
            points[!points[0] ? 0 : !points[1] ? 1 : 2] = rung;
        }
    }
    if (!points[2]) {
        return false;
    }
    const double first = (double)points[0]->rows, second = (double)points[1]->rows,
                 last = (double)points[2]->rows;
    const double least = points[0]->metrics.operations;
    const double share =
        log(points[1]->metrics.operations / least) / log(points[2]->metrics.operations / least);
    return fabs(share - (second - first) / (last - first)) <
           fabs(share - log(second / first) / log(last / first));
}

Grouping rungs_by_variant(const Sweep *sweep) {
    Grouping variants = {0};
    for (const Span *in_case = sweep->cases; in_case && in_case < sweep->cases + sweep->count;
         in_case++) {
        FOR_RECORDS(record, *in_case) {
            if (is_rung(*in_case, record) && record->rows > 0) {
                add_to_group(&variants, record->variant, record);
            }
        }
    }
    return variants;
}
