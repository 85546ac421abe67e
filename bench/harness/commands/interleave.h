/* Interleaving the samples of several programs for `compare`, which starts each with `run --paced`.
 */
#pragma once

#include "bench/harness/commands/selection.h"
#include "bench/harness/measure/measure.h"
#include "bench/harness/results/change.h"

/* Puts the plan in the protocol's order, and returns the observer that waits for each turn. */
Observer take_turns(Plan *plan);

/* Runs the programs that the operands name, with the selection options given. Entries that the
 * criteria leave undecided get more samples, and the criteria get the number of the last look. */
void interleave_programs(const Arguments *arguments, Criteria *criteria, Results *results);
