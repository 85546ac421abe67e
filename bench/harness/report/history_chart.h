/* The time across the revisions of a repository, for a run of `try --git`. */
#pragma once

#include "bench/harness/report/chart_parts.h"

/* The bars keep the order in which the revisions were named. Those that changed the time are
 * marked. */
void chart_history(ChartSet *charts, const Results *run, Span in_case);
