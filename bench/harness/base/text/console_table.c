/* A table that is too wide first wraps its headings and its long texts. If that is not enough, it
 * is written in parts, and each part repeats the columns that name the rows. */
#include "bench/harness/base/text/console_table.h"

#include "bench/harness/base/text/style.h"

#include <sys/ioctl.h>
#include <sys/param.h>

enum { GAP = 2, MOST_NAMING_COLUMNS = 3 };

static int32_t characters_in(const char *text, size_t bytes) {
    int32_t count = 0;
    for (size_t at = 0; at < bytes; at++) {
        count += ((uint8_t)text[at] & 0xC0) != 0x80;
    }
    return count;
}

size_t first_line_of(const char *text, int32_t width) {
    size_t end = strlen(text);
    for (const char *space;
         characters_in(text, end) > width && (space = memrchr(text, ' ', end));) {
        end = (size_t)(space - text);
    }
    return end;
}

static int32_t longest_word_in(const char *text) {
    int32_t longest = 0;
    for (size_t length; (length = strcspn(text += strspn(text, " "), " ")); text += length) {
        longest = MAX(longest, characters_in(text, length));
    }
    return longest;
}

typedef struct {
    size_t index;
    int32_t width, narrowest;
} Column;

/* A figure is never wrapped, and nor is a text that takes less than a quarter of the room. */
static Column measure_column(const Table *table, size_t index, int32_t room) {
    Column column = {.index = index};
    for (size_t cell = index; cell < table->cells.count; cell += table->columns) {
        const char *const text = table->cells.items[cell];
        const int32_t length = characters_in(text, strlen(text));
        const int32_t kept_whole = cell == index                 ? 0
                                   : table->aligned_right[index] ? length
                                                                 : MIN(length, room / 4);
        column.width = MAX(column.width, length);
        column.narrowest = MAX(column.narrowest, MAX(kept_whole, longest_word_in(text)));
    }
    return column;
}

/* Takes one character at a time from the column that can best spare it. */
static void narrow_columns(Column *columns, size_t count, int32_t room) {
    FOR_EACH(column, columns, count) {
        room -= GAP + column->width;
    }
    for (; room < 0; room++) {
        Column *loosest = columns;
        FOR_EACH(column, columns, count) {
            if (column->width - column->narrowest > loosest->width - loosest->narrowest) {
                loosest = column;
            }
        }
        loosest->width -= loosest->width > loosest->narrowest;
    }
}

/* Writes one line of a row, and moves each text on. Returns whether any text is left. */
static bool write_line(FILE *stream, const Table *table, const Column *columns, size_t count,
                       const char **texts) {
    bool has_more = false;
    int32_t owed = 0; /* spaces are written only once text follows them */
    FOR_EACH(column, columns, count) {
        const char *text = texts[column->index];
        const size_t length = first_line_of(text, column->width);
        const int32_t padding = column->width - characters_in(text, length);
        owed += GAP + (table->aligned_right[column->index] ? padding : 0);
        for (const char *const end = text + length; text < end; text++) {
            fprintf(stream, "%*s%c", owed, "", printable(*text));
            owed = 0;
        }
        owed += table->aligned_right[column->index] ? 0 : padding;
        texts[column->index] = text + strspn(text, " ");
        has_more |= *texts[column->index] != '\0';
    }
    fputc('\n', stream);
    return has_more;
}

static void write_part(FILE *stream, const Table *table, const Column *columns, size_t count) {
    const char **const texts = arena_calloc(table->columns, sizeof *texts);
    for (size_t first = 0; first < table->cells.count; first += table->columns) {
        memcpy(texts, table->cells.items + first, table->columns * sizeof *texts);
        while (write_line(stream, table, columns, count, texts)) {
        }
    }
    fputc('\n', stream);
}

/* How many of the first columns it takes to tell each row from the one above. */
static size_t naming_columns(const Table *table) {
    size_t count = 1;
    for (size_t row = table->columns; row < table->cells.count; row += table->columns) {
        size_t shared = 0;
        while (shared < table->columns &&
               same_text(table->cells.items[row + shared],
                         table->cells.items[row - table->columns + shared])) {
            shared++;
        }
        count = MAX(count, shared + 1);
    }
    return MIN(count, MIN(MOST_NAMING_COLUMNS, table->columns - 1));
}

int32_t console_width(FILE *stream) {
    struct winsize terminal = {0};
    (void)ioctl(fileno(stream), TIOCGWINSZ, &terminal);
    return terminal.ws_col ? terminal.ws_col : INT32_MAX;
}

void write_console_table(FILE *stream, const Table *table) {
    const int32_t room = console_width(stream);
    const size_t naming = naming_columns(table);
    Column *const part = arena_calloc(table->columns, sizeof *part);
    for (size_t next = naming; next < table->columns;) {
        size_t count = 0;
        for (int32_t least = 0; count <= naming || next < table->columns; count++) {
            part[count] = measure_column(table, count < naming ? count : next, room);
            least += GAP + part[count].narrowest;
            if (count > naming && least > room) {
                break;
            }
            next += count >= naming;
        }
        narrow_columns(part, count, room);
        write_part(stream, table, part, count);
    }
}
