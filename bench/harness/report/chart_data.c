#include "bench/harness/report/chart_data.h"

#include "bench/harness/base/embedded.h"
#include "bench/harness/base/process.h"
#include "bench/harness/base/text/style.h"
#include "bench/harness/results/formats.h"

#include <ctype.h>
#include <math.h>

extern const EmbeddedFile plot_script[];

ChartSet chart_set_open(const char *folder) {
    ChartSet charts = {phrase("%s", folder), phrase("%s/chart-data", folder),
                       .copies = lasting_json(json_object()), .run = 1};
    make_folders(charts.data_folder);

    return charts;
}

/* gnuplot's data files have no escape, so a quote or a backslash becomes its full-width form. So
 * does the end of "]]>", which gnuplot would leave as it is in an SVG file, where it is forbidden.
 */
static void write_quoted(FILE *stream, const char *text) {
    fputc('"', stream);
    for (const char *at = text; at && *at; at++) {
        const bool ends_section = *at == '>' && at >= text + 2 && at[-1] == ']' && at[-2] == ']';
        fprintf(stream,
                *at == '"'     ? "\uFF02"
                : *at == '\\'  ? "\uFF3C"
                : ends_section ? "\uFF1E"
                               : "%c",
                printable(*at));
    }
    fputc('"', stream);
}

static FILE *rows_of(Plot *plot) {
    if (!plot->stream) {
        plot->stream = checked(open_memstream(&plot->rows, &plot->length));
    }
    return plot->stream;
}

static void write_row(Plot *plot, const char *name, Estimate value, double extra) {
    write_quoted(rows_of(plot), name);
    fprintf(plot->stream, " %.6g %.6g %.6g %.9g", value.value, fmin(value.low, value.value),
            fmax(value.high, value.value), extra);
}

void plot_bar(Plot *plot, const char *name, Estimate value, const char *value_text, size_t colour) {
    write_row(plot, name, value, (double)colour);
    fputc(' ', plot->stream);
    write_quoted(plot->stream, value_text);
    fputc('\n', plot->stream);
    plot->count++;
}

void plot_line(Plot *plot, const char *name) {
    fputs(plot->count++ ? "\n\n" : "", rows_of(plot));
    write_quoted(plot->stream, name);
    fputc('\n', plot->stream);
}

void plot_point(Plot *plot, double x, const char *x_text, Estimate y, size_t colour) {
    write_row(plot, x_text, y, x);
    fprintf(plot->stream, " %zu\n", colour);
}

/* Only letters, digits and dashes, since gnuplot gives some characters in a path a meaning. */
static char *unused_name(const ChartSet *charts, const Plot *plot) {
    char *const name = phrase("%.60s-%s", plot->problem, plot->topic);
    for (char *at = name; *at; at++) {
        *at = (char)(isalnum((uint8_t)*at) ? *at : '-');
    }
    const char *const copy = copy_mark(charts->copies, name);
    return *copy ? phrase("%s-%s", name, copy + 1) : name;
}

void chart_set_add(ChartSet *charts, Plot *plot, const char *finding, const char *input) {
    if (!plot->stream) {
        return;
    }
    if (fclose(plot->stream) != 0) {
        die(STATUS_FAILED, "out of memory");
    }
    char *const title = phrase("%s: %s", plot->problem, finding);
    const Chart chart = {charts->run, plot->topic, phrase("%s", plot->problem),
                         unused_name(charts, plot), title};
    APPEND(charts->charts, charts->count, chart);
    write_text_file(phrase("%s/%s.txt", charts->data_folder, chart.file),
                    lasting(plot->rows, free));

    const char *const fields[] = {chart.file, plot->style, title, plot->x_label, plot->y_label};
    char *line = NULL;
    FILE *const stream = checked(open_memstream(&line, &plot->length));
    for (size_t field = 0; field < sizeof fields / sizeof fields[0]; field++) {
        write_quoted(stream, fields[field]);
        fputc(' ', stream);
    }
    fprintf(stream, "%zu ", plot->count);
    write_quoted(stream, phrase("%s%s%s", input, *input ? "; " : "", charts->machine));
    fputc(' ', stream);
    write_quoted(stream, plot->marks);
    names_add(&charts->index, lasting(checked(fclose(stream) == 0 ? line : NULL), free));
}

void chart_set_finish(ChartSet *charts, const char *formats) {
    write_text_file(phrase("%s/index.txt", charts->data_folder),
                    phrase("%s\n", names_join(&charts->index, "\n")));
    if (formats && charts->count) {
        write_text_file(phrase("%s/plot.gp", charts->data_folder), plot_script[0].bytes);
        char *const settings =
            phrase("folder='.'; formats='%s'; slides=%d", formats, charts->as_slides);
        Process gnuplot = {COMMAND("gnuplot", "-d", "-e", settings, "chart-data/plot.gp"),
                           .folder = charts->folder};
        charts->drawn = run_tool(&gnuplot, "gnuplot-nox");
        fputs(charts->drawn ? gnuplot.errors.text : "", stderr);
    }
}
