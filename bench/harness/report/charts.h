/* Which charts a report has, and what is on them. */
#pragma once

#include "bench/harness/report/chart_data.h"
#include "bench/harness/results/results.h"

/* For each problem: the ladder, time against size, instruction sets and threads. */
void chart_run(ChartSet *charts, const Results *run);

/* For each problem: its first case in every run. */
void chart_side_by_side(ChartSet *charts, const Results *runs, size_t run_count);

/* One chart for each of hyperfine's files in a folder that `race` wrote. False if one is damaged.
 */
bool chart_race(ChartSet *charts, const char *folder);
