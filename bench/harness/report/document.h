/* The report's text, as a self-contained page or as Markdown beside its charts. */
#pragma once

#include "bench/harness/base/text/style.h"
#include "bench/harness/report/chart_data.h"
#include "bench/harness/results/results.h"

void write_document(FILE *stream, const Style *style, const Results *runs, size_t run_count,
                    const ChartSet *charts);
