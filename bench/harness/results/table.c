#include "bench/harness/results/table.h"

#include <stdarg.h>
#include <sys/param.h>

static void write_character(FILE *stream, char character, Style style) {
    if (style != STYLE_CSV && ((uint8_t)character < ' ' || character == 0x7F)) {
        fputc(' ', stream);
    } else if (style == STYLE_HTML && strchr("<>&\"'", character)) {
        fprintf(stream, "&#%d;", character);
    } else if (style == STYLE_MARKDOWN && strchr("\\|<>&*_`[]", character)) {
        fprintf(stream, "\\%c", character);
    } else if (style == STYLE_CSV && character == '"') {
        fputs("\"\"", stream);
    } else if (style == STYLE_GNUPLOT && strchr("\"\\", character)) {
        fputs(character == '"' ? "\uFF02" : "\uFF3C", stream); /* its data files have no escape */
    } else {
        fputc(character, stream);
    }
}

void write_escaped(FILE *stream, const char *text, Style style) {
    const char *const quote = style == STYLE_CSV || style == STYLE_GNUPLOT ? "\"" : "";
    fputs(quote, stream);
    if (style == STYLE_CSV && *text && strchr("=+-@\t\r", *text)) {
        fputc('\'', stream); /* or a spreadsheet would run it as a formula */
    }
    for (; *text; text++) {
        write_character(stream, *text, style);
    }
    fputs(quote, stream);
}

static char *format_list(const char *format, va_list arguments) {
    char *text = NULL;
    return checked(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

Table table_start(const char *headings) {
    Table table = {0};
    names_split(&table.headings, headings);
    return table;
}

void table_add(Table *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    APPEND(table->cells.items, table->cells.count, format_list(format, arguments));
    va_end(arguments);
}

static int32_t characters_in(const char *text) {
    int32_t count = 0;
    for (; *text; text++) {
        count += ((uint8_t)*text & 0xC0) != 0x80;
    }
    return count;
}

static bool aligned_right(const Table *table, size_t column) {
    return table->headings.items[column][0] == '>';
}

/* 0 for an empty column. */
static int32_t column_width(const Table *table, size_t column) {
    int32_t width = 0;
    for (size_t cell = column; cell < table->cells.count; cell += table->headings.count) {
        width = MAX(width, characters_in(table->cells.items[cell]));
    }
    const char *const heading = table->headings.items[column] + aligned_right(table, column);
    return width ? MAX(width, characters_in(heading)) : 0;
}

static void write_row(const Table *table, char *const *cells, const int32_t *widths, FILE *stream,
                      Style style) {
    const bool is_heading = cells == table->headings.items;
    fputs(style == STYLE_HTML ? "<tr>" : style == STYLE_MARKDOWN ? "|" : "", stream);
    int32_t owed = 0; /* spaces are written only once text follows them */
    for (size_t column = 0; column < table->headings.count; column++) {
        const bool right = aligned_right(table, column);
        const char *const text = cells[column] + (is_heading && right);
        const int32_t padding = widths[column] - characters_in(text);
        if (widths[column] == 0) {
            continue;
        }
        if (style == STYLE_HTML) {
            fprintf(stream, "<t%c%s>", is_heading ? 'h' : 'd', right ? " class=n" : "");
        } else if (style == STYLE_MARKDOWN) {
            fputc(' ', stream);
        } else if (*text) {
            fprintf(stream, "%*s", owed + 2 + (right ? padding : 0), "");
            owed = right ? 0 : padding;
        } else {
            owed += 2 + padding;
        }
        write_escaped(stream, text, style);
        fputs(style == STYLE_MARKDOWN ? " |" : "", stream);
    }
    fputc('\n', stream);
}

static void write_table(const Table *table, FILE *stream, Style style) {
    const size_t columns = table->headings.count;
    int32_t *const widths = zeroed(columns, sizeof *widths);
    for (size_t column = 0; column < columns; column++) {
        widths[column] = column_width(table, column);
    }
    fputs(style == STYLE_HTML ? "<div class=scroll><table>\n" : "", stream);
    write_row(table, table->headings.items, widths, stream, style);
    for (size_t column = 0; style == STYLE_MARKDOWN && column < columns; column++) {
        fputs(!widths[column] ? "" : aligned_right(table, column) ? "|--:" : "|---", stream);
    }
    fputs(style == STYLE_MARKDOWN ? "|\n" : "", stream);
    for (size_t cell = 0; cell + columns <= table->cells.count; cell += columns) {
        write_row(table, table->cells.items + cell, widths, stream, style);
    }
    fputs(style == STYLE_HTML ? "</table></div>\n" : "\n", stream);
    free(widths);
}

void table_finish(Table *table, FILE *stream, Style style) {
    if (table->cells.count) {
        write_table(table, stream, style);
    }
    names_free(&table->headings);
    names_free(&table->cells);
}

/* Level 0 is a paragraph. */
static void write_block(FILE *stream, Style style, int32_t level, const char *format,
                        va_list arguments) {
    char *const text = format_list(format, arguments);
    if (style == STYLE_HTML) {
        fprintf(stream, level ? "<h%d>" : "<p>", level);
    } else if (style == STYLE_MARKDOWN && level) {
        fprintf(stream, "%.*s ", level, "######");
    }
    write_escaped(stream, text, style);
    if (style == STYLE_HTML) {
        fprintf(stream, level ? "</h%d>" : "</p>", level);
    }
    fputs(style == STYLE_MARKDOWN || (style == STYLE_CONSOLE && !level) ? "\n\n" : "\n", stream);
    free(text);
}

void write_heading(FILE *stream, Style style, int32_t level, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_block(stream, style, level, format, arguments);
    va_end(arguments);
}

void write_paragraph(FILE *stream, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_block(stream, style, 0, format, arguments);
    va_end(arguments);
}
