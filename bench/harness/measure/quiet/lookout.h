/* Looking at the core with the probe, and waiting until it is quiet. All processes of a run share
 * what has been seen. Both functions that look are safe in a signal handler. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Comes before the first worker is forked. Takes a first look at each CPU. */
void open_lookout(void);

/* Whether several readings in a row are quiet. One alone is often only a gap in the neighbour's
 * work. */
bool is_core_quiet(void);

/* Waits for that, on one CPU after another, and takes the seconds off `patience`. False if that
 * runs out. The calling thread stays on the last CPU. */
bool await_quiet_core(double *patience);

/* Waits, for a few milliseconds at most, until the probe's chain is as quick again as in an earlier
 * reading, in which it took these seconds. */
void await_clock_rate(double chain_seconds);

/* What measure_tick_cost() gives on a quiet core, or 0 while that is not known. */
double quiet_tick_cost(void);

typedef struct {
    double floor;           /* of the probe's ratio, or 0 */
    double quiet_share;     /* of all readings, of which waiting makes many */
    double quiet_yardstick; /* the mean seconds of the additions in quiet readings, or NAN */
    int32_t quiet_cpu;      /* the latest that was seen to be quiet */
} Outlook;

Outlook current_outlook(void);
