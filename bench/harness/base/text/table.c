#include "bench/harness/base/text/table.h"

void table_add_column(Table *table, const char *format, ...) {
    const char *const heading = FORMAT_ARGUMENTS(format);
    names_add(&table->cells, heading + (*heading == '>' || *heading == '<'));
    APPEND(table->aligned_right, table->columns, *heading == '>');
}

void table_add_columns(Table *table, const char *headings) {
    const Names names = names_split(headings);
    FOR_NAMES(heading, names) {
        table_add_column(table, "%s", heading);
    }
}

Table table_start(const char *headings) {
    Table table = {0};
    table_add_columns(&table, headings);
    return table;
}

void table_add(Table *table, const char *format, ...) {
    names_add(&table->cells, FORMAT_ARGUMENTS(format));
}

void table_add_if(Table *table, bool is_known, const char *format, ...) {
    names_add(&table->cells, is_known ? FORMAT_ARGUMENTS(format) : "");
}
