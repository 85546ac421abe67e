/* Charts as data files for plot.gp, which documents their layout. No text becomes script. */
#pragma once

#include "bench/harness/base/files.h"
#include "bench/harness/base/json.h"
#include "bench/harness/base/statistics.h"

typedef struct {
    size_t run;        /* from 1; 0 for a chart across runs */
    const char *topic; /* such as "ladder" */
    char *problem, *file, *title;
} Chart;

typedef struct {
    char *folder, *data_folder;
    Names index;
    json_t *copies; /* from a chart's name to how many have it */
    Chart *charts;
    size_t count;
    size_t run;          /* of the charts being added */
    const char *machine; /* and their CPU and compiler */
    const char *core;    /* as core_text() has it, or NULL */
    const char *title;   /* of the page and of each ladder, or NULL */
    bool as_slides;
    bool drawn; /* the SVG files are up to date */
} ChartSet;

/* A chart in the making. */
typedef struct {
    const char *problem, *topic;
    const char *style; /* one of plot.gp's */
    const char *x_label, *y_label;
    const char *marks; /* upright lines, each a word and its x */
    Names rows;
    size_t count; /* of bars or lines */
} Plot;

ChartSet chart_set_open(const char *folder);

/* Finishes the data files, and has gnuplot draw them in `formats`, such as "svg png", unless that
 * is NULL. */
void chart_set_finish(ChartSet *charts, const char *formats);

void plot_bar(Plot *plot, const char *name, Estimate value, const char *value_text, size_t colour);
void plot_line(Plot *plot, const char *name);
void plot_point(Plot *plot, double x, const char *x_text, Estimate y, size_t colour);

/* One cell of a map, in the column that plot_line() has begun. */
void plot_cell(Plot *plot, const char *name, size_t row, double ratio, size_t kind,
               const char *text);

/* Adds the plot, unless it is empty or a lone bar. Its title is the problem's name and the finding.
 */
void chart_set_add(ChartSet *charts, Plot *plot, const char *finding, const char *input);
