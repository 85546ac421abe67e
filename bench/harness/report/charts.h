/* Which charts a report has, and what is on them. */
#pragma once

#include "bench/harness/report/gallery.h"
#include "bench/harness/results/results.h"

/* For each problem: the ladder, time against size, instruction sets and threads. */
void chart_run(Gallery *gallery, const Results *run);

/* For each problem: its first case in every run. */
void chart_side_by_side(Gallery *gallery, const Results *runs, size_t run_count);

/* One chart for each of hyperfine's files in a folder that `race` wrote. False if one is damaged.
 */
bool chart_race(Gallery *gallery, const char *folder);
