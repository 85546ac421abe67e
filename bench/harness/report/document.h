/* The report's text, as a self-contained page or as Markdown beside its charts. */
#pragma once

#include "bench/harness/report/gallery.h"
#include "bench/harness/results/results.h"
#include "bench/harness/results/table.h"

void write_document(FILE *stream, Style style, const Results *runs, size_t run_count,
                    const Gallery *gallery);
