/* Saying which times are from a shared core. Files of other tools and of earlier releases do not
 * tell, so nothing is said of them. */
#pragma once

#include "bench/harness/base/text/style.h"
#include "bench/harness/results/results.h"

/* For a chart of these records: a few words, or "". Teams count only if the chart has them. */
const char *core_text(const Results *run, Span records, bool shows_teams);

/* A paragraph to follow a command's tables, unless all of the run's times are quiet. */
void write_core_note(FILE *stream, const Style *style, const Results *run);
