/* From the options that choose what is timed, and how, to a plan and a method. Each function dies
 * if the options name something unknown, or leave nothing to time. */
#pragma once

#include "bench/harness/base/options.h"
#include "bench/harness/measure/method.h"
#include "bench/harness/measure/plan.h"

extern const Option selection_options[];

/* The cases that --problem, --suite, --size, --shape and --input choose, with no entries yet. */
Plan choose_cases(const Arguments *arguments);

/* How much of what the options choose a command wants. */
typedef struct {
    bool headline;    /* only each study's first size, unless the options name sizes or a suite */
    bool widest_only; /* only each variant's widest build, unless --isa names builds */
    bool one_thread;
    bool for_valgrind;     /* a build that Valgrind cannot run gives way to a narrower one */
    bool every_case;       /* even one that has none of the variants */
    size_t other_programs; /* which share the run, so this one may have nothing that is chosen */
} Scope;

Plan make_plan(const Arguments *arguments, Scope scope);
_Noreturn void refuse_empty_plan(const Arguments *arguments);
void drop_empty_cases(Plan *plan);

Method choose_method(const Arguments *arguments, const Plan *plan);

/* The same, but by default with these rounds and short samples, for a command that people wait for.
 */
Method brief_method(const Arguments *arguments, const Plan *plan, size_t rounds);
