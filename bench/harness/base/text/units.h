/* Numbers as people read them: three significant digits and a unit. NAN gives "". */
#pragma once

#include "bench/harness/base/statistics.h"

#include <stdint.h>

/* Returned by value, so that `time_text(t).text` can be an argument. */
typedef struct {
    char text[96];
} Label;

/* From now on time_text() uses one unit: 0 for nanoseconds, 1 for microseconds, and so on. */
void fix_time_unit(size_t unit);

Label number_text(double value);     /* 1.25, 12.5, 1,250 */
Label time_text(double nanoseconds); /* 12.5 µs */
Label duration_text(double seconds); /* 40 s, 12 min, 3 days */
Label bytes_text(double bytes);      /* 16.0 MB */
Label rate_text(double per_second);  /* 1.25 G */
Label percent_text(double fraction); /* 85% */
Label ratio_text(double ratio);      /* 1,250× */
Label interval_text(Estimate ratio); /* 1.21 to 1.30 */
Label size_text(int64_t rows, int64_t columns);
