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

Names variants_in(Span span) {
    Names variants = {0};
    FOR_RECORDS(record, span) {
        names_add_once(&variants, record->variant);
    }
    return variants;
}
