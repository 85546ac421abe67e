#include "bench/harness/results/results.h"

Span problem_records(const Results *results, const char *problem) {
    FOR_SPANS(records, first_problem, all_records(results)) {
        if (same_text(records.begin->problem, problem)) {
            return records;
        }
    }
    return (Span){0};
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
