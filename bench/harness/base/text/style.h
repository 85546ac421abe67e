/* A kind of document: the console, Markdown or a page. Each has a small writer of its own, which
 * escapes all text, so that whatever a user named a thing stays text. */
#pragma once

#include "bench/harness/base/text/table.h"

#include <stdio.h>

typedef struct {
    /* The table has rows, and no empty column. */
    void (*table)(FILE *stream, const Table *table);
    /* `anchor` may be NULL. */
    void (*heading)(FILE *stream, int32_t level, const char *text, const char *anchor);
    void (*paragraph)(FILE *stream, const char *text);

    void (*code)(FILE *stream, const char *text);
    /* The console has none of these. */
    void (*image)(FILE *stream, const char *title, const char *folder, const char *file);
    /* The anchors are on `page`, which is "" for this one. */
    void (*contents)(FILE *stream, const char *page, const Names *titles, const Names *anchors);
    void (*fold)(FILE *stream, const char *summary); /* NULL closes it */
} Style;

extern const Style console_style, markdown_style, html_style;

/* Writes the table without its empty columns, or nothing if it has no rows. */
void table_finish(Table *table, FILE *stream, const Style *style);
void write_heading(FILE *stream, const Style *style, int32_t level, const char *format, ...)
    PRINTF_LIKE(4);
void write_paragraph(FILE *stream, const Style *style, const char *format, ...) PRINTF_LIKE(3);

/* A control character would break a line, or steer a terminal. */
static inline char printable(char character) {
    return (char)((uint8_t)character < ' ' || character == 0x7F ? ' ' : character);
}
