/* Numbers as people read them: three significant digits and a unit. NAN gives "". */
#pragma once

#include "bench/harness/base/statistics.h"

#include <gridbench.h>

/* From now on time_text() uses one unit: 0 for nanoseconds, 1 for microseconds, and so on. */
void fix_time_unit(size_t unit);

const char *number_text(double value);     /* 1.25, 12.5, 1,250 */
const char *time_text(double nanoseconds); /* 12.5 µs */
const char *duration_text(double seconds); /* 40 s, 12 min, 3 days */
const char *bytes_text(double bytes);      /* 16.0 MB */
const char *rate_text(double per_second);  /* 1.25 G */
const char *percent_text(double fraction); /* 85% */
const char *ratio_text(double ratio);      /* 1,250× */
const char *interval_text(Estimate ratio); /* 1.21 to 1.30 */
const char *size_text(int64_t rows, int64_t columns);
/* "4.00× faster" for a factor of 4, and "4.00× slower" for 0.25, where those are the two words. */
const char *factor_text(double factor, const char *above_one, const char *below_one);
/* "lab open 8x8" */
char *case_name(const char *study, const gb_case *of);
