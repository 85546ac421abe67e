/* The map of who wins where: variants down, and shapes of input across. */
#pragma once

#include "bench/harness/report/chart_data.h"
#include "bench/harness/results/analysis.h"

/* Adds nothing unless the problem was timed on several shapes. */
void chart_map(ChartSet *charts, Span problem);

/* Whether a rung is made for other inputs than the problem's first: it gains nothing over its base
 * there, but half again on some input of the map. So is one that gains nothing over such a rung. */
bool is_for_other_inputs(Span problem, const char *variant);
