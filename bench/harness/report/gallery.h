/* Charts as data files for plot.gp, which documents their layout. No text becomes script. */
#pragma once

#include "bench/harness/base/files.h"
#include "bench/harness/results/statistics.h"

typedef struct {
    size_t run; /* from 1; 0 for a chart across runs */
    char *problem, *file, *title;
} Chart;

typedef struct {
    char *folder, *data_folder;
    Output index;
    Chart *charts;
    size_t count;
    size_t run; /* of the charts being added */
    bool drawn; /* the SVG files are up to date */
} Gallery;

/* A chart in the making. */
typedef struct {
    const char *problem, *topic;
    const char *style; /* "bars", "log-bars", "log-time-bars", "lines" or "log-lines" */
    const char *x_label, *y_label;
    char *rows;
    size_t length;
    FILE *stream;
    size_t count; /* of bars or lines */
} Sketch;

Gallery gallery_open(const char *folder);

/* Finishes the data files, and with `draw` runs gnuplot on them. */
void gallery_finish(Gallery *gallery, bool draw);
void gallery_free(Gallery *gallery);

void sketch_bar(Sketch *sketch, const char *name, Estimate value, const char *value_text,
                size_t colour);
void sketch_line(Sketch *sketch, const char *name);
void sketch_point(Sketch *sketch, double x, const char *x_text, Estimate y);

/* Adds the sketch, unless it is empty, and frees it. Takes over `title`. */
void gallery_add(Gallery *gallery, Sketch *sketch, char *title);
