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
} ChartSet;

/* A chart in the making. */
typedef struct {
    const char *problem, *topic;
    const char *style; /* "bars", "log-bars", "log-time-bars", "lines" or "log-lines" */
    const char *x_label, *y_label;
    char *rows;
    size_t length;
    FILE *stream;
    size_t count; /* of bars or lines */
} Plot;

ChartSet chart_set_open(const char *folder);

/* Finishes the data files, and with `draw` runs gnuplot on them. */
void chart_set_finish(ChartSet *charts, bool draw);
void chart_set_free(ChartSet *charts);

void plot_bar(Plot *plot, const char *name, Estimate value, const char *value_text, size_t colour);
void plot_line(Plot *plot, const char *name);
void plot_point(Plot *plot, double x, const char *x_text, Estimate y);

/* Adds the plot, unless it is empty, and frees it. Takes over `title`. */
void chart_set_add(ChartSet *charts, Plot *plot, char *title);
