/* From text to an instance: plain integers go straight to a fast reader, and all else to messy.h.
 */
#pragma once

#include "bench/app/input/diagnosis.h"

/* NULL if the text is refused. */
Instance *parse_instance(const char *text, size_t length, const ParseOptions *options,
                         Diagnosis *diagnosis);

/* The same from a file or pipe; NULL for `path` means standard input. */
Instance *load_instance(const char *path, const ParseOptions *options, Diagnosis *diagnosis);

/* Writes "NAME:LINE:COLUMN: MESSAGE". */
void describe_refusal(const Diagnosis *diagnosis, const char *name, char *text, size_t size);

/* "line 1 was taken as a title", or "". */
void describe_titles(const Diagnosis *diagnosis, char *text, size_t size);
