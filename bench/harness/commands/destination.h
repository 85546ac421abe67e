/* Where a run's results go, and in which form. */
#pragma once

#include "bench/harness/base/options.h"
#include "bench/harness/results/results.h"

#define RESULTS_FOLDER "results"
#define LATEST_RUN RESULTS_FOLDER "/latest"
#define RACE_PREFIX "race-"
#define PROFILE_PREFIX "profile-"

typedef enum { CONSOLE, JSON, CSV, MARKDOWN } Format;

typedef struct {
    const char *file;
    Format format;
    bool aggregates_only;
    const char *folder; /* the run's own, or NULL with --benchmark_out */
    const char
        *beside; /* where a run that is not complete goes if `file` holds an earlier one, or NULL */
} Destination;

Format choose_format(const Arguments *arguments, const char *option, Format fallback);
bool can_keep_results(void); /* in this folder */
/* Makes the run's folder, unless the options name a file. */
Destination choose_destination(const Arguments *arguments);

void write_results(FILE *stream, Format format, const Results *results, bool aggregates_only);
/* Returns the file that it wrote. That is NULL for a run that was cut short before any record. */
const char *save_results(const Destination *to, const Results *results);
void say_where_saved(const Destination *to, const char *file);
/* In a run's own folder, leaves the data that a plain `gnuplot plot.gp` draws, and makes it the
 * latest. A run that was cut short takes no other run's place as that. */
void publish_results(const Destination *to, const Results *results);

/* Makes the folder for a race or a profile: the given one, or else a new one in the latest run. */
char *choose_side_folder(const char *given, const char *prefix);
