/* GitHub's Markdown. Charts are links to the files beside it. */
#include "bench/harness/base/text/style.h"

static void write_text(FILE *stream, const char *text) {
    for (; *text; text++) {
        fprintf(stream, strchr("\\|<>&*_`[]", *text) ? "\\%c" : "%c", printable(*text));
    }
}

static void write_table(FILE *stream, const Table *table) {
    for (size_t cell = 0; cell < table->cells.count; cell++) {
        fputs("| ", stream);
        write_text(stream, table->cells.items[cell]);
        fputs((cell + 1) % table->columns ? " " : " |\n", stream);
        for (size_t column = 0; cell + 1 == table->columns && column <= cell; column++) {
            fprintf(stream, "|%s%s", table->aligned_right[column] ? "--:" : "---",
                    column == cell ? "|\n" : "");
        }
    }
    fputc('\n', stream);
}

static void write_prose(FILE *stream, const char *text) {
    write_text(stream, text);
    fputs("\n\n", stream);
}

static void write_title(FILE *stream, int32_t level, const char *text, const char *anchor) {
    if (anchor) {
        fprintf(stream, "<a id=\"%s\"></a>\n\n", anchor);
    }
    fprintf(stream, "%.*s ", level, "######");
    write_prose(stream, text);
}

/* Indented, since the text could close any fence. */
static void write_code(FILE *stream, const char *text) {
    for (bool starts_line = true; *text; starts_line = *text++ == '\n') {
        fputs(starts_line && *text != '\n' ? "    " : "", stream);
        fputc(*text == '\n' ? '\n' : printable(*text), stream);
    }
    fputs("\n\n", stream);
}

static void write_image(FILE *stream, const char *title, const char *folder, const char *file) {
    (void)folder;
    fputs("![", stream);
    write_text(stream, title);
    fprintf(stream, "](%s)\n\n", file);
}

static void write_contents(FILE *stream, const char *page, const Names *titles,
                           const Names *anchors) {
    for (size_t index = 0; index < titles->count; index++) {
        fputs("- [", stream);
        write_text(stream, titles->items[index]);
        fprintf(stream, "](%s#%s)\n", page, anchors->items[index]);
    }
    fputc('\n', stream);
}

/* Markdown borrows its folds from HTML. */
static void write_fold(FILE *stream, const char *summary) {
    html_style.fold(stream, summary);
    fputc('\n', stream);
}

const Style markdown_style = {write_table, write_title,    write_prose, write_code,
                              write_image, write_contents, write_fold};
