#include "bench/harness/report/chart_data.h"

#include "bench/harness/base/embedded.h"
#include "bench/harness/base/process.h"
#include "bench/harness/base/text/style.h"

#include <ctype.h>
#include <math.h>

extern const EmbeddedFile plot_script[];

ChartSet chart_set_open(const char *folder) {
    ChartSet charts = {phrase("%s", folder), phrase("%s/chart-data", folder), .run = 1};
    make_folders(charts.data_folder);

    return charts;
}

/* gnuplot's data files have no escape, so a quote or a backslash becomes its full-width form. */
static void write_quoted(FILE *stream, const char *text) {
    fputc('"', stream);
    for (; *text; text++) {
        fprintf(stream,
                *text == '"'    ? "\uFF02"
                : *text == '\\' ? "\uFF3C"
                                : "%c",
                printable(*text));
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
    for (size_t copy = 1;; copy++) {
        char *const name =
            phrase(copy > 1 ? "%.60s-%s-%zu" : "%.60s-%s", plot->problem, plot->topic, copy);
        for (char *at = name; *at; at++) {
            *at = (char)(isalnum((uint8_t)*at) ? *at : '-');
        }
        bool taken = false;
        for (size_t index = 0; index < charts->count; index++) {
            taken |= same_text(charts->charts[index].file, name);
        }
        if (!taken) {
            return name;
        }
    }
}

void chart_set_add(ChartSet *charts, Plot *plot, const char *topic_title, const char *subtitle) {
    if (!plot->stream) {
        return;
    }
    if (fclose(plot->stream) != 0) {
        die(STATUS_FAILED, "out of memory");
    }
    char *const title = phrase("%s: %s", plot->problem, topic_title);
    const Chart chart = {charts->run, plot->topic, phrase("%s", plot->problem),
                         unused_name(charts, plot), title};
    APPEND(charts->charts, charts->count, chart);
    char *const name = phrase("%s.txt", chart.file);
    Output data = output_open_in(charts->data_folder, name);
    fputs(plot->rows, data.stream);
    output_commit(&data);
    free(plot->rows);

    const char *const fields[] = {chart.file, plot->style, title, plot->x_label, plot->y_label};
    char *line = NULL;
    FILE *const stream = checked(open_memstream(&line, &plot->length));
    for (size_t field = 0; field < sizeof fields / sizeof fields[0]; field++) {
        write_quoted(stream, fields[field]);
        fputc(' ', stream);
    }
    fprintf(stream, "%zu ", plot->count);
    write_quoted(stream, subtitle);
    names_add(&charts->index, as_phrase(checked(fclose(stream) == 0 ? line : NULL)));
}

void chart_set_finish(ChartSet *charts, const char *formats) {
    Output index = output_open_in(charts->data_folder, "index.txt");
    for (size_t line = 0; line < charts->index.count; line++) {
        fprintf(index.stream, "%s\n", charts->index.items[line]);
    }
    output_commit(&index);
    if (formats && charts->count) {
        Output script = output_open_in(charts->data_folder, "plot.gp");
        fputs(plot_script[0].bytes, script.stream);
        output_commit(&script);
        char *const settings = phrase("folder='.'; formats='%s'", formats);
        Process gnuplot = {COMMAND("gnuplot", "-d", "-e", settings, "chart-data/plot.gp"),
                           .folder = charts->folder};
        charts->drawn = run_tool(&gnuplot, "gnuplot-nox");
        fputs(charts->drawn ? gnuplot.errors.text : "", stderr);
    }
}

void chart_set_free(ChartSet *charts) {
    for (size_t index = 0; index < charts->count; index++) {
    }
    free(charts->charts);
    names_free(&charts->index);
}
