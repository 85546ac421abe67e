#include "bench/app/submissions/check/coverage.h"

#include "bench/app/submissions/build/launching.h"

#include <ctype.h>

Coverage start_coverage(const Submission *submission, const Exercise *exercise) {
    Launch *const traced = launch_for(submission, exercise, TRACED_BUILD);
    if (!traced) {
        return (Coverage){0};
    }
    traced->timeout = 2; /* a trace that fails is only missed */
    return (Coverage){.traced = traced, .map = read_line_map(submission, exercise)};
}

static void note_trace(Coverage *coverage, const Outputs *trace) {
    const Part *const reached = trace->parts[0];
    const Part *const compared = trace->parts[1];
    if (reached->element_size != sizeof(uint32_t)) {
        return;
    }
    mark_reached(&coverage->map, elements_of(reached), reached->count);
    for (size_t index = 0; index < compared->count; index++) {
        add_constant(&coverage->constants, element_at(compared, elements_of(compared), index));
    }
}

TestResult trace_inputs(Coverage *coverage, const Exercise *exercise, const void *const *inputs,
                        size_t count) {
    enum { BATCHES_ALWAYS_TRACED = 2 }; /* a line may have more than one comparison */
    const double most_seconds = 2.5;
    if (!coverage->traced || count == 0 ||
        (coverage->batches++ >= BATCHES_ALWAYS_TRACED &&
         unreached_lines(&coverage->map).count == 0)) {
        return (TestResult){0};
    }
    if (coverage->seconds > most_seconds) {
        coverage->is_partial = true;
        return (TestResult){0};
    }
    const Transcript run =
        run_function(coverage->traced, write_requests(exercise, "input", inputs, count),
                     (Order){TRACING, count, {.in_all = most_seconds / 8}});
    coverage->seconds += run.process.cpu_seconds;
    coverage->is_partial |= run.count < count;
    if (run.trace.header.part_count == 2) {
        note_trace(coverage, &run.trace);
    }
    return run.complaint.verdict == UNDEFINED_BEHAVIOUR && run.count < count
               ? (TestResult){run.complaint, .passed = run.count, .process = run.process}
               : (TestResult){0};
}

static void add_literals_of(Constants *constants, const char *text) {
    for (const char *at = text; *at;) {
        if (starts_with(at, "/*") && strstr(at + 2, "*/")) {
            at = strstr(at + 2, "*/");
        } else if (starts_with(at, "//")) {
            at += strcspn(at, "\n");
        } else if (at[0] == '\'' && at[1] && at[2] == '\'') {
            add_constant(constants, at[1]);
            at += 3;
        } else if (isdigit((uint8_t)*at)) {
            const bool is_negative = at > text && at[-1] == '-';
            char *end = NULL;
            const long double value = strtold(at > text && at[-1] == '.' ? at - 1 : at, &end);
            add_constant(constants, is_negative ? -value : value);
            at = end > at ? end : at + 1;
        } else if (isalpha((uint8_t)*at) || *at == '_') {
            while (isalnum((uint8_t)*at) || *at == '_') {
                at++;
            }
        } else {
            at++;
        }
    }
}

void add_literals(Constants *constants, const SourceFiles *files) {
    add_constant(constants, 0);
    FOR_FILES(file, *files) {
        add_literals_of(constants, file->text);
    }
}
