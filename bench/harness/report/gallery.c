#include "bench/harness/report/gallery.h"

#include "bench/harness/base/embedded.h"
#include "bench/harness/base/process.h"
#include "bench/harness/results/table.h"

#include <ctype.h>
#include <math.h>

extern const EmbeddedFile plot_script[];

Gallery gallery_open(const char *folder) {
    Gallery gallery = {format_text("%s", folder), format_text("%s/chart-data", folder), .run = 1};
    make_folders(gallery.data_folder);
    gallery.index = output_open_in(gallery.data_folder, "index.txt");
    return gallery;
}

static FILE *rows_of(Sketch *sketch) {
    if (!sketch->stream) {
        sketch->stream = checked(open_memstream(&sketch->rows, &sketch->length));
    }
    return sketch->stream;
}

static void write_row(Sketch *sketch, const char *name, Estimate value, double extra) {
    write_escaped(rows_of(sketch), name, STYLE_GNUPLOT);
    fprintf(sketch->stream, " %.6g %.6g %.6g %.9g", value.value, fmin(value.low, value.value),
            fmax(value.high, value.value), extra);
}

void sketch_bar(Sketch *sketch, const char *name, Estimate value, const char *value_text,
                size_t colour) {
    write_row(sketch, name, value, (double)colour);
    fputc(' ', sketch->stream);
    write_escaped(sketch->stream, value_text, STYLE_GNUPLOT);
    fputc('\n', sketch->stream);
    sketch->count++;
}

void sketch_line(Sketch *sketch, const char *name) {
    fputs(sketch->count++ ? "\n\n" : "", rows_of(sketch));
    write_escaped(sketch->stream, name, STYLE_GNUPLOT);
    fputc('\n', sketch->stream);
}

void sketch_point(Sketch *sketch, double x, const char *x_text, Estimate y) {
    write_row(sketch, x_text, y, x);
    fputc('\n', sketch->stream);
}

/* Only letters, digits and dashes, since gnuplot gives some characters in a path a meaning. */
static char *unused_name(const Gallery *gallery, const Sketch *sketch) {
    for (size_t copy = 1;; copy++) {
        char *const name = format_text(copy > 1 ? "%.60s-%s-%zu" : "%.60s-%s", sketch->problem,
                                       sketch->topic, copy);
        for (char *at = name; *at; at++) {
            *at = (char)(isalnum((uint8_t)*at) ? *at : '-');
        }
        bool taken = false;
        for (size_t index = 0; index < gallery->count; index++) {
            taken |= same_text(gallery->charts[index].file, name);
        }
        if (!taken) {
            return name;
        }
        free(name);
    }
}

void gallery_add(Gallery *gallery, Sketch *sketch, char *title) {
    if (!sketch->stream) {
        free(title);
        return;
    }
    if (fclose(sketch->stream) != 0) {
        die(STATUS_FAILED, "out of memory");
    }
    const Chart chart = {gallery->run, format_text("%s", sketch->problem),
                         unused_name(gallery, sketch), title};
    APPEND(gallery->charts, gallery->count, chart);
    char *const name = format_text("%s.txt", chart.file);
    Output data = output_open_in(gallery->data_folder, name);
    fputs(sketch->rows, data.stream);
    output_commit(&data);
    free(name);
    free(sketch->rows);

    const char *const fields[] = {chart.file, sketch->style, title, sketch->x_label,
                                  sketch->y_label};
    for (size_t field = 0; field < sizeof fields / sizeof fields[0]; field++) {
        write_escaped(gallery->index.stream, fields[field], STYLE_GNUPLOT);
        fputc(' ', gallery->index.stream);
    }
    fprintf(gallery->index.stream, "%zu\n", sketch->count);
}

void gallery_finish(Gallery *gallery, bool draw) {
    output_commit(&gallery->index);
    if (draw && gallery->count) {
        Output script = output_open_in(gallery->data_folder, "plot.gp");
        fputs(plot_script[0].bytes, script.stream);
        output_commit(&script);
        const char *const command[] = {"gnuplot", "-d", "-e", "folder='.'", "chart-data/plot.gp",
                                       NULL};
        gallery->drawn = run_tool(command, (Launch){.folder = gallery->folder}, "gnuplot-nox");
    }
}

void gallery_free(Gallery *gallery) {
    for (size_t index = 0; index < gallery->count; index++) {
        free(gallery->charts[index].problem);
        free(gallery->charts[index].file);
        free(gallery->charts[index].title);
    }
    free(gallery->charts);
    free(gallery->folder);
    free(gallery->data_folder);
}
