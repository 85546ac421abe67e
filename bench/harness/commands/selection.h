/* From the options that choose what is timed, and how, to a plan and a method. Each function dies
 * if the options name something unknown, or leave nothing to time. */
#pragma once

#include "bench/harness/base/options.h"
#include "bench/harness/measure/method.h"
#include "bench/harness/measure/plan.h"

extern const Option selection_options[];

/* The cases that --problem, --suite, --size, --shape and --input choose, with no entries yet. */
Plan choose_cases(const Arguments *arguments);

Plan make_plan(const Arguments *arguments);

/* Keeps only the cases of each study's first size, unless the options name sizes or inputs. */
void keep_headline_cases(Plan *plan, const Arguments *arguments);
void plan_free(Plan *plan);

Method choose_method(const Arguments *arguments, const Plan *plan);
