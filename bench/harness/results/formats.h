/* The result file: Google Benchmark's JSON with more fields, and the same rows as CSV.
 * docs/formats.md describes both. */
#pragma once

#include "bench/harness/results/results.h"

#include <stdio.h>

enum { FORMAT_VERSION = 1 };

void write_json(FILE *stream, const Results *results, bool aggregates_only);
void write_csv(FILE *stream, const Results *results, bool aggregates_only);

/* Any array of objects, under a row of these keys, which commas separate. */
void write_csv_rows(FILE *stream, const char *keys, const json_t *rows);

/* Each reads a file of gridbench, Google Benchmark or hyperfine, and returns NULL. For a damaged
 * file or a later version it returns the reason, and leaves the results empty. */
const char *parse_results(const char *text, size_t length, Results *results);
const char *read_results(const char *file, Results *results);
/* Reads a result file, or the run.json in a folder. Dies with STATUS_BAD_USAGE if it cannot. */
Results load_results(const char *path);
char *result_file_at(const char *path);

/* A race is a folder with one of hyperfine's files for each case, named PROBLEM-SIZE.json. Loading
 * is false, after a message, if one is damaged. */
void save_race(const char *folder, Span records);
bool load_race(const char *folder, Results *run);

/* The parts of parse_results() for other programs' files. */
const char *parse_google_benchmark(const json_t *rows, Results *results);
const char *parse_hyperfine(const json_t *commands, Results *results);
/* Counts a name in `copies`, and returns what tells it from earlier ones: "", "#2", "#3"... */
const char *copy_mark(json_t *copies, const char *name);
