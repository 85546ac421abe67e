/* The probe, which shows whether another program is using this core.
 *
 * Most cores run two hardware threads, and the two share the core's arithmetic units. The probe
 * times two loops of a few microseconds. One keeps all the adders busy, so a neighbour on the other
 * thread slows it. The other waits for a chain of results and leaves the units idle, so a neighbour
 * hardly does. The clock rate moves both alike, and so cancels in their ratio.
 *
 * These functions are alone in their file, so that tests can link a fake core. */
#pragma once

typedef struct {
    double additions, chain; /* seconds */
} ProbeReading;

ProbeReading read_probe(void);

/* The cycles a second at which this core runs now. The kernel's figure may be far from it. */
double measure_clock(void);

/* The seconds that the kernel takes to interrupt this process with a timer's signal and to return,
 * or NAN. This takes about a millisecond. */
double measure_tick_cost(void);
