#include "bench/harness/results/joining.h"

#include "bench/harness/results/analysis.h"

static void join_contexts(json_t *context, const json_t *other) {
    json_t *const warnings = json_object_get(context, "warnings");
    Names known = {0};
    FOR_JSON(warning, warnings) {
        names_add(&known, json_string_value(warning));
    }
    FOR_JSON(warning, json_object_get(other, "warnings")) {
        if (!names_contain(&known, json_string_value(warning))) {
            json_push(warnings, json_text(json_string_value(warning)));
        }
    }
    if (json_object_update_recursive(json_object_get(context, "studies"),
                                     json_object_get(other, "studies")) != 0) {
        die(STATUS_FAILED, "out of memory");
    }
    if (json_is_false(json_object_get(other, "complete"))) {
        json_put(context, "complete", json_false());
    }
}

/* The records of one problem must stand together, and within it those of one case. */
static void add_problem(Results *joined, const Group *problem) {
    Grouping cases = {0};
    FOR_MEMBERS(record, *problem) {
        add_to_group(&cases,
                     arena_printf("%s\n%lld %lld %lld", record->shape, (long long)record->rows,
                                  (long long)record->columns, (long long)record->pool),
                     record);
    }
    FOR_GROUPS(in_case, cases) {
        FOR_MEMBERS(record, *in_case) {
            APPEND(joined->records, joined->count, *record);
        }
    }
}

Results join_runs(const Results *runs, size_t count) {
    Results joined = {.context = runs->context};
    Grouping problems = {0};
    FOR_EACH(run, runs, count) {
        FOR_RECORDS(record, all_records(run)) {
            add_to_group(&problems, record->problem, record);
        }
        if (run != runs) {
            join_contexts(joined.context, run->context);
        }
    }
    FOR_GROUPS(problem, problems) {
        add_problem(&joined, problem);
    }
    compare_within_cases(joined.records, joined.count);
    return joined;
}
