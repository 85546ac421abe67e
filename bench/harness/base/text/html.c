/* A page that needs no other file. */
#include "bench/harness/base/files.h"
#include "bench/harness/base/text/style.h"

static void write_text(FILE *stream, const char *text) {
    for (; *text; text++) {
        fprintf(stream, strchr("<>&\"'", *text) ? "&#%d;" : "%c",
                *text == '\n' ? '\n' : printable(*text));
    }
}

static void write_element(FILE *stream, const char *open, const char *text, const char *close) {
    fputs(open, stream);
    write_text(stream, text);
    fputs(close, stream);
}

static void write_table(FILE *stream, const Table *table) {
    fputs("<div class=scroll><table>", stream);
    for (size_t cell = 0; cell < table->cells.count; cell++) {
        fprintf(stream, "%s<t%c%s>", cell % table->columns ? "" : "\n<tr>",
                cell < table->columns ? 'h' : 'd',
                table->aligned_right[cell % table->columns] ? " class=n" : "");
        write_text(stream, table->cells.items[cell]);
    }
    fputs("\n</table></div>\n", stream);
}

static void write_title(FILE *stream, int32_t level, const char *text, const char *anchor) {
    fprintf(stream, anchor ? "<h%d id=\"%s\">" : "<h%d>", level, anchor);
    write_text(stream, text);
    fprintf(stream, "</h%d>\n", level);
}

static void write_prose(FILE *stream, const char *text) {
    write_element(stream, "<p>", text, "</p>\n");
}

static void write_code(FILE *stream, const char *text) {
    write_element(stream, "<pre>", text, "</pre>\n");
}

static void write_address_of(FILE *stream, const char *folder, const char *file) {
    char *const svg = read_text_in(folder, file);
    if (!svg) {
        die(STATUS_FAILED, "gnuplot did not write '%s/%s'", folder, file);
    }
    fputs("data:image/svg+xml,", stream);
    for (const uint8_t *at = (const uint8_t *)svg; *at; at++) {
        fprintf(stream, *at <= ' ' || *at > '~' || strchr("\"#%&<>:", *at) ? "%%%02X" : "%c", *at);
    }
}

/* As an image, a chart can run no script and clashes with no other chart's names. A narrow screen
 * gets a chart that was drawn for it, since the usual one would shrink too far. */
static void write_image(FILE *stream, const char *title, const char *folder, const char *file) {
    fputs("<picture><source media=\"(max-width:34rem)\" srcset=\"", stream);
    write_address_of(stream, arena_printf("%s/chart-data", folder), file);
    write_element(stream, "\"><img alt=\"", title, "\" src=\"");
    write_address_of(stream, folder, file);
    fputs("\"></picture>\n", stream);
}

static void write_contents(FILE *stream, const char *page, const Names *titles,
                           const Names *anchors) {
    fputs("<nav><ul>\n", stream);
    for (size_t index = 0; index < titles->count; index++) {
        fprintf(stream, "<li><a href=\"%s#%s\">", page, anchors->items[index]);
        write_element(stream, "", titles->items[index], "</a>\n");
    }
    fputs("</ul></nav>\n", stream);
}

static void write_fold(FILE *stream, const char *summary) {
    write_element(stream, summary ? "<details><summary>" : "</details>\n", summary ? summary : "",
                  summary ? "</summary>\n" : "");
}

const Style html_style = {write_table, write_title,    write_prose, write_code,
                          write_image, write_contents, write_fold};
