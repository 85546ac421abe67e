/* From the probe's readings to "quiet" or "shared". Nothing here reads a clock.
 *
 * The probe's ratio on a core with no neighbour is its floor, which depends on the CPU. An idle
 * core gives the same ratio again and again, while a neighbour's work makes it jump about. So a
 * plateau, which is a long run of nearly equal readings, shows a floor. An interrupt in the probe's
 * second loop gives a false low, but never a whole plateau of them. A steady neighbour can give a
 * false high, so the lowest plateau counts, whenever it comes, and one that many readings lie below
 * is withdrawn. */
#pragma once

#include "bench/harness/measure/quiet/probe.h"

#include <stdbool.h>
#include <stdint.h>

/* Starts zeroed. */
typedef struct {
    double floor;          /* 0 until there has been a plateau */
    double readings, lows; /* since the floor was found: all, and those below it */
    double withdrawn;      /* the latest floor that was, or 0 */
    double plateau_sum;
    int32_t plateau_length;
} FloorFinder;

/* Takes the next reading, and returns whether the core was quiet. */
bool note_reading(FloorFinder *finder, ProbeReading reading);

/* Whether the times that were called quiet under one floor stand under a later one. */
bool is_same_floor(double earlier, double later);
