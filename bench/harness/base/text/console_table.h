/* A table with its columns lined up by spaces. */
#pragma once

#include "bench/harness/base/text/table.h"

#include <stdio.h>

/* In a terminal, the table is fitted to its width. Elsewhere each row stays one line. */
void write_console_table(FILE *stream, const Table *table);

/* The columns of a terminal, or else INT32_MAX. */
int32_t console_width(FILE *stream);

/* The bytes of as many words as fit the width, but of at least one. */
size_t first_line_of(const char *text, int32_t width);
