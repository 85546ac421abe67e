/* A table of text, to be written in any style. */
#pragma once

#include "bench/harness/base/names.h"

/* The headings, then the cells row by row. */
typedef struct {
    Names cells;
    bool *aligned_right;
    size_t columns;
} Table;

/* A heading that starts with '>' aligns its column right, and one with '<' left. `headings` are
 * separated by commas. */
Table table_start(const char *headings);
void table_add_columns(Table *table, const char *headings);
void table_add_column(Table *table, const char *format, ...) PRINTF_LIKE(2);
void table_add(Table *table, const char *format, ...) PRINTF_LIKE(2);
/* Adds several cells as they are. */
#define TABLE_ADD(table, ...) NAMES_ADD(&(table)->cells, __VA_ARGS__)
/* Leaves the cell empty unless it is known. */
void table_add_if(Table *table, bool is_known, const char *format, ...) PRINTF_LIKE(3);
