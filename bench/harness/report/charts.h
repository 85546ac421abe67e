/* Which charts a report has, and what is on them. */
#pragma once

#include "bench/harness/report/chart_data.h"
#include "bench/harness/results/results.h"

/* For each problem: the ladder, the profile, time against size, instruction sets and threads. */
void chart_run(ChartSet *charts, const Results *run);

/* Every run's speed against the first's: in one case, or in all. */
void chart_side_by_side(ChartSet *charts, const Results *runs, size_t run_count, Span in_case);
void chart_comparison(ChartSet *charts, const Results *runs, size_t run_count, bool paired);

/* One chart for each of hyperfine's files in a folder that `race` wrote, if it is of one of these
 * problems or none is named. False if one is damaged. */
bool chart_race(ChartSet *charts, const char *folder, const Results *run, const Names *problems);

/* A variant keeps its colour on every chart of its problem. */
size_t colour_of(const Results *run, const char *problem, const char *variant);
