/* The report's text, as a self-contained page or as Markdown beside its charts. */
#pragma once

#include "bench/harness/base/text/style.h"
#include "bench/harness/report/chart_data.h"
#include "bench/harness/results/results.h"

#define DETAILS_FILE "details.md"

/* The summary says what won, by how much, and why. The details have every rung and table. */
typedef enum { SUMMARY = 1, DETAILS = 2, WHOLE_REPORT = SUMMARY | DETAILS } ReportParts;

void write_document(FILE *stream, const Style *style, ReportParts parts, const Results *runs,
                    size_t run_count, const ChartSet *charts);
