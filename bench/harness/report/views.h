/* The tables, written once for the console, Markdown and the page. */
#pragma once

#include "bench/harness/base/text/style.h"
#include "bench/harness/base/text/units.h"
#include "bench/harness/report/core_notes.h"
#include "bench/harness/results/analysis.h"
#include "bench/harness/results/comparison.h"

const char *size_label(const Record *record); /* "18x18", or "n=80" in a scan */
const char *threads_text(const Record *record);
const char *case_text(const Record *record); /* "uniform 18x18" */
const char *rung_text(const Record *record); /* "simd (avx2)", or "openmp: simd + 2 threads" */
const char *step_text(Rung rung);            /* "3.10× naive" */
const char *singular(const char *unit);      /* "cell" for "cells" */

const char *speedup_interval_text(const Record *record); /* "" for the baseline */

/* Every entry of a case. */
void write_case(FILE *stream, const Style *style, const Results *results, Span in_case);
void write_untimed(FILE *stream, const Style *style, Span in_case);
/* The case's ladder. The console's is compact. */
void write_ladder(FILE *stream, const Style *style, const Results *results, Span in_case);
/* The fastest single-threaded entry against the baseline, in each problem's first case and in the
 * shapes of that size which follow it. */
void write_headline(FILE *stream, const Style *style, const Results *results);
/* For each case of a problem, the fastest variant, marked where it changes. */
void write_winners(FILE *stream, const Style *style, Span problem);
/* How each variant's time grows, where it has enough sizes to tell. */
void write_growth(FILE *stream, const Style *style, Span problem);

/* Every case, the growth and the headline. */
void write_tables(FILE *stream, const Style *style, const Results *results);

/* The fastest first, and those that were not timed last. */
Group rank_records(Span records);
/* The entries or the whole processes of one case. `marked` names the user's own, and may be NULL.
 */
void write_ranking(FILE *stream, const Style *style, Span in_case, const Names *marked);

/* The counts of the profile's entries in the same case as `like`. */
void write_counts(FILE *stream, const Style *style, const Profile *profile,
                  const ProfileEntry *like);
/* The counts and the explanation of each entry in that case. */
void write_profiled_case(FILE *stream, const Style *style, const Profile *profile,
                         const ProfileEntry *like, bool with_assembly);
/* The same for every case, on the console. */
void print_profile(const Profile *profile, bool with_assembly);
/* Whether no earlier entry is in the same case. */
bool opens_profiled_case(const Profile *profile, const ProfileEntry *entry);

/* One column for each run. */
void write_machines(FILE *stream, const Style *style, const Results *runs, size_t run_count);
void write_side_by_side(FILE *stream, const Style *style, const Results *runs, size_t run_count,
                        Span problem);
void write_comparison(FILE *stream, const Style *style, const Comparison *comparison);
