/* What a submission's traced build shows: which of its lines the checks have run, and which
 * constants its code compares with. */
#pragma once

#include "bench/app/submissions/build/line_map.h"
#include "bench/app/submissions/check/test_run.h"

typedef struct {
    const Launch *traced; /* NULL if there is no such build */
    LineMap map;
    Constants constants;
    double seconds; /* spent on tracing */
    size_t batches;
    bool is_partial; /* some inputs were checked but not traced, while lines were still missing */
} Coverage;

Coverage start_coverage(const Submission *submission, const Exercise *exercise);

/* Runs the traced build on inputs that have passed, unless every line has been reached. That build
 * also shows a changed register, which the optimised code around the call may hide. */
TestResult trace_inputs(Coverage *coverage, const Exercise *exercise, const void *const *inputs,
                        size_t count);

/* The tracing misses what floats and vectors are compared with, so the numbers in the text count
 * too. */
void add_literals(Constants *constants, const SourceFiles *files);
