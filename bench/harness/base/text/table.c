#include "bench/harness/base/text/table.h"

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
