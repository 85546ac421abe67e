/* What a run will time: its cases, and the entries that compete in each. */
#pragma once

#include "bench/harness/base/names.h"
#include "bench/harness/measure/call.h"

typedef struct {
    Runner runner;
    char *name;
} Entry;

typedef struct {
    const gb_study *study;
    gb_case of;
    char *name;
    Entry *entries;
    size_t entry_count;
    bool may_be_empty;
    void **inputs; /* from --input, or none */
    size_t input_count;
    size_t pool_size;   /* from --pool or from the case, or 0 for the usual number */
    size_t most_inputs; /* of that usual number, or 0 */
} PlannedCase;

typedef struct {
    PlannedCase *cases;
    size_t count;
    size_t other_programs; /* with plans like this one, which share the run's time */
} Plan;

#define FOR_CASES(planned, plan) FOR_EACH(planned, (plan)->cases, (plan)->count)
