#include "bench/harness/base/text/style.h"

void table_add_column(Table *table, const char *format, ...) {
    const char *const heading = as_phrase(FORMAT_ARGUMENTS(format));
    names_add(&table->cells, heading + (*heading == '>' || *heading == '<'));
    APPEND(table->aligned_right, table->columns, *heading == '>');
}

Table table_start(const char *headings) {
    Table table = {0};
    Names names = {0};
    names_split(&names, headings);
    for (size_t column = 0; column < names.count; column++) {
        table_add_column(&table, "%s", names.items[column]);
    }
    names_free(&names);
    return table;
}

void table_add(Table *table, const char *format, ...) {
    names_add(&table->cells, as_phrase(FORMAT_ARGUMENTS(format)));
}

void table_add_if(Table *table, bool is_known, const char *format, ...) {
    names_add(&table->cells, is_known ? as_phrase(FORMAT_ARGUMENTS(format)) : "");
}

void table_free(Table *table) {
    names_free(&table->cells);
    free(table->aligned_right);
}

void table_finish(Table *table, FILE *stream, const Style *style) {
    const size_t columns = table->columns;
    if (columns == 0) {
        table_free(table);
        return;
    }
    bool *const used = zeroed(columns, sizeof *used);
    for (size_t cell = columns; cell < table->cells.count; cell++) {
        used[cell % columns] |= *table->cells.items[cell] != '\0';
    }
    Table shown = {0};
    for (size_t cell = 0; cell < table->cells.count; cell++) {
        if (used[cell % columns]) {
            names_add(&shown.cells, table->cells.items[cell]);
        }
        if (cell < columns && used[cell]) {
            APPEND(shown.aligned_right, shown.columns, table->aligned_right[cell]);
        }
    }
    if (shown.columns) {
        style->table(stream, &shown);
    }
    free(used);
    table_free(&shown);
    table_free(table);
}

void write_heading(FILE *stream, const Style *style, int32_t level, const char *format, ...) {
    style->heading(stream, level, as_phrase(FORMAT_ARGUMENTS(format)), NULL);
}

void write_paragraph(FILE *stream, const Style *style, const char *format, ...) {
    style->paragraph(stream, as_phrase(FORMAT_ARGUMENTS(format)));
}
