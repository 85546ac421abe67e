/* Tables of text, and the escaping that keeps text as text in each kind of document. */
#pragma once

#include "bench/harness/base/names.h"

#include <stdio.h>

typedef enum { STYLE_CONSOLE, STYLE_MARKDOWN, STYLE_HTML, STYLE_CSV, STYLE_GNUPLOT } Style;

void write_escaped(FILE *stream, const char *text, Style style);

typedef struct {
    Names headings; /* one that starts with '>' is aligned right */
    Names cells;    /* row by row */
} Table;

/* `headings` are separated by commas. */
Table table_start(const char *headings);
void table_add(Table *table, const char *format, ...) PRINTF_LIKE(2);

/* Writes the table without its empty columns, or nothing if it has no rows, and frees it. */
void table_finish(Table *table, FILE *stream, Style style);

void write_heading(FILE *stream, Style style, int32_t level, const char *format, ...)
    PRINTF_LIKE(4);
void write_paragraph(FILE *stream, Style style, const char *format, ...) PRINTF_LIKE(3);
