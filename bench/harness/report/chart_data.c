#include "bench/harness/report/chart_data.h"

#include "bench/harness/base/embedded.h"
#include "bench/harness/base/process.h"
#include "bench/harness/base/text/style.h"

#include <ctype.h>
#include <math.h>

extern const EmbeddedFile plot_script[];

ChartSet chart_set_open(const char *folder) {
    ChartSet charts = {arena_printf("%s", folder), arena_printf("%s/chart-data", folder),
                       .copies = arena_json(json_object()), .run = 1};
    make_folders(charts.data_folder);

    return charts;
}

/* gnuplot's data files have no escape, so a quote or a backslash becomes its full-width form. So
 * does the end of "]]>", which gnuplot would leave as it is in an SVG file, where it is forbidden.
 */
static const char *quoted(const char *text) {
    char *plain = escaped(escaped(text ? text : "", "\"", "\uFF02"), "\\", "\uFF3C");
    for (char *at = plain; *at; at++) {
        *at = printable(*at);
    }
    for (const char *end; (end = strstr(plain, "]]>"));) {
        plain = arena_printf("%.*s]]\uFF1E%s", (int)(end - plain), plain, end + 3);
    }
    return arena_printf("\"%s\"", plain);
}

static void add_row(Plot *plot, const char *name, Estimate value, double extra, const char *last) {
    names_add(&plot->rows, arena_printf("%s %.6g %.6g %.6g %.9g %s\n", quoted(name), value.value,
                                        fmin(value.low, value.value), fmax(value.high, value.value),
                                        extra, last));
}

void plot_bar(Plot *plot, const char *name, Estimate value, const char *value_text, size_t colour) {
    add_row(plot, name, value, (double)colour, quoted(value_text));
    plot->count++;
}

void plot_line(Plot *plot, const char *name) {
    names_add(&plot->rows, arena_printf("%s%s\n", plot->count++ ? "\n\n" : "", quoted(name)));
}

void plot_point(Plot *plot, double x, const char *x_text, Estimate y, size_t colour) {
    add_row(plot, x_text, y, x, arena_printf("%zu", colour));
}

void plot_cell(Plot *plot, const char *name, size_t row, double ratio, size_t kind,
               const char *text) {
    add_row(plot, name, (Estimate){ratio, ratio, ratio}, (double)row,
            arena_printf("%zu %s", kind, quoted(text)));
}

/* Only letters, digits and dashes, since gnuplot gives some characters in a path a meaning. */
static char *unused_name(const ChartSet *charts, const Plot *plot) {
    char *const name = arena_printf("%.60s-%s", plot->problem, plot->topic);
    for (char *at = name; *at; at++) {
        *at = (char)(isalnum((uint8_t)*at) ? *at : '-');
    }
    const char *const copy = copy_mark(charts->copies, name);
    return *copy ? arena_printf("%s-%s", name, copy + 1) : name;
}

void chart_set_add(ChartSet *charts, Plot *plot, const char *finding, const char *input) {
    if (plot->count < (ends_with(plot->style, "bars") ? 2U : 1U)) {
        return;
    }
    const bool has_title = charts->title && same_text(plot->topic, "ladder");
    char *const title = has_title ? arena_printf("%s", valid_text(charts->title))
                                  : arena_printf("%s: %s", plot->problem, finding);
    if (has_title) {
        input = arena_printf("%s; %s", finding, input);
    }
    const Chart chart = {charts->run, plot->topic, arena_printf("%s", plot->problem),
                         unused_name(charts, plot), title};
    APPEND(charts->charts, charts->count, chart);
    write_text_file(arena_printf("%s/%s.txt", charts->data_folder, chart.file),
                    names_join(&plot->rows, ""));
    Names notes = {0};
    NAMES_ADD(&notes, *input ? input : NULL);
    NAMES_ADD(&notes, charts->machine, charts->core && *charts->core ? charts->core : NULL);
    const char *const small_line = names_join(&notes, "; ");
    names_add(&charts->index,
              arena_printf("%s %s %s %s %s %zu %s %s", quoted(chart.file), quoted(plot->style),
                           quoted(title), quoted(plot->x_label), quoted(plot->y_label), plot->count,
                           quoted(small_line), quoted(plot->marks)));
}

void chart_set_finish(ChartSet *charts, const char *formats) {
    write_text_file(arena_printf("%s/index.txt", charts->data_folder),
                    arena_printf("%s\n", names_join(&charts->index, "\n")));
    if (formats && charts->count) {
        write_text_file(arena_printf("%s/plot.gp", charts->data_folder), plot_script[0].bytes);
        char *const settings =
            arena_printf("folder='.'; formats='%s'; slides=%d", formats, charts->as_slides);
        Process gnuplot = {COMMAND("gnuplot", "-d", "-e", settings, "chart-data/plot.gp"),
                           .folder = charts->folder};
        charts->drawn = run_tool(&gnuplot, "gnuplot-nox");
        fputs(charts->drawn ? gnuplot.errors.text : "", stderr);
    }
}
