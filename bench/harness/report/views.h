/* The tables, written once for the console, Markdown and the page. */
#pragma once

#include "bench/harness/base/text/style.h"
#include "bench/harness/base/text/units.h"
#include "bench/harness/results/ladder.h"

const char *case_text(const Record *record); /* "uniform 18x18" */
const char *rung_text(const Record *record); /* "simd (avx2)", or "openmp: simd + 2 threads" */
const char *step_text(Rung rung);            /* "3.10× naive" */

/* Every entry of a case. */
void write_case(FILE *stream, const Style *style, const Results *results, Span in_case);

/* The case's ladder. The console's is compact. */
void write_ladder(FILE *stream, const Style *style, const Results *results, Span in_case);

/* For each problem's first case, the fastest single-threaded entry against the baseline. */
void write_headline(FILE *stream, const Style *style, const Results *results);

/* For each case of a problem, the fastest variant, marked where it changes. */
void write_winners(FILE *stream, const Style *style, Span problem);

/* How each variant's time grows, where it has enough sizes to tell. */
bool has_growth(Span problem);
void write_growth(FILE *stream, const Style *style, Span problem);

/* The counts of the profile's entries in the same case as `like`, and of these variants if any. */
void write_counts(FILE *stream, const Style *style, const json_t *profile, const json_t *like,
                  const Names *variants);
void write_profile(FILE *stream, const Style *style, const json_t *profile, bool with_assembly);

/* One column for each run. */
void write_machines(FILE *stream, const Style *style, const Results *runs, size_t run_count);
void write_side_by_side(FILE *stream, const Style *style, const Results *runs, size_t run_count,
                        Span problem);
