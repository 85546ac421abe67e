/* Timings and verdicts as rows of JSON or CSV, for `try`, `judge` and `race`. */
#pragma once

#include "bench/harness/base/options.h"
#include "bench/harness/results/record.h"

typedef enum { AS_TEXT, AS_JSON, AS_CSV } RowFormat;
RowFormat row_format(const Arguments *arguments);

/* {name, verdict, seconds, seconds_low, seconds_high} */
json_t *describe_timing(const Record *record);

/* Takes over the rows, and prints them unless the format is text. CSV gets these further keys. */
void print_rows(RowFormat format, json_t *rows, const char *more_keys);
