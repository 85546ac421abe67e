/* The tables, written once for the console, Markdown and the page. */
#pragma once

#include "bench/harness/base/text/style.h"
#include "bench/harness/base/text/units.h"
#include "bench/harness/results/results.h"

/* "uniform 18x18" */
Label case_text(const Record *record);

/* Every entry of a case. */
void write_case(FILE *stream, const Style *style, const Results *results, Span in_case);

/* The best build of each variant in a case, with its idea. */
void write_ladder(FILE *stream, const Style *style, const Results *results, Span in_case);

/* For each problem's first case, the fastest single-threaded entry against the baseline. */
void write_headline(FILE *stream, const Style *style, const Results *results);

/* For each case of a problem, the fastest variant, marked where it changes. */
void write_winners(FILE *stream, const Style *style, Span problem);

/* How each variant's time grows over the sizes of a problem. */
void write_growth(FILE *stream, const Style *style, Span problem);

/* One column for each run. */
void write_machines(FILE *stream, const Style *style, const Results *runs, size_t run_count);
void write_side_by_side(FILE *stream, const Style *style, const Results *runs, size_t run_count,
                        const char *problem);

/* The best build of the record's variant in the same case of another run, or NULL. */
const Record *counterpart(const Results *run, const Record *record);
