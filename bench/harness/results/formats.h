/* The result file: Google Benchmark's JSON with more fields, and the same rows as CSV.
 * docs/formats.md describes both. */
#pragma once

#include "bench/harness/results/results.h"

#include <stdio.h>

enum { FORMAT_VERSION = 1, ERROR_SIZE = 256 };

void write_json(FILE *stream, const Results *results, bool aggregates_only);
void write_csv(FILE *stream, const Results *results, bool aggregates_only);

/* Any array of objects, under a row of these keys. */
void write_csv_rows(FILE *stream, const Names *columns, const json_t *rows);

/* False, with the reason in `error`, for a damaged file or a later version. */
bool parse_results(const char *text, size_t length, Results *results, char error[ERROR_SIZE]);

/* parse_results() passes on a file that has no format version. The context is already set. */
bool parse_google_benchmark(const json_t *rows, Results *results, char error[ERROR_SIZE]);

/* Reads a result file, or the run.json in a folder. Dies with STATUS_BAD_USAGE if it cannot. */
Results load_results(const char *path);
char *result_file_at(const char *path);
