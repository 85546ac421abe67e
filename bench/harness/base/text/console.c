/* Plain text. */
#include "bench/harness/base/text/style.h"

#include "bench/harness/base/text/console_table.h"

static void write_text(FILE *stream, const char *text) {
    for (; *text; text++) {
        fputc(printable(*text), stream);
    }
}

static void write_title(FILE *stream, int32_t level, const char *text, const char *anchor) {
    (void)level, (void)anchor;
    write_text(stream, text);
    fputc('\n', stream);
}

static void write_prose(FILE *stream, const char *text) {
    do {
        const size_t length = first_line_of(text, console_width(stream));
        write_text(stream, arena_printf("%.*s", (int)length, text));
        fputc('\n', stream);
        text += length + (text[length] == ' ');
    } while (*text);
    fputc('\n', stream);
}

static void write_code(FILE *stream, const char *text) {
    fprintf(stream, "%s\n\n", text);
}

const Style console_style = {.code = write_code,
                             .table = write_console_table,
                             .heading = write_title,
                             .paragraph = write_prose};
