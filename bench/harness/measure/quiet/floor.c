#include "bench/harness/measure/quiet/floor.h"

#include <math.h>

enum { PLATEAU_LENGTH = 64 };

/* On AMD's Zen 4, quiet readings lie within 1% of the floor, and shared ones from 4% above it. */
static const double plateau_width = 0.015;
static const double quiet_width = 0.04;

/* A core with four adders takes 1.55 times as long for the additions as for the chain. Cores that
 * run two threads have had at least four since 2013, so a far higher plateau is a neighbour's. */
static const double highest_floor = 1.9;

/* Beside a busy neighbour, about 1% of the readings on Zen 4 are false lows. */
static const double most_lows = 0.04;

static void follow_plateau(FloorFinder *finder, double ratio) {
    const double level = finder->plateau_length ? finder->plateau_sum / finder->plateau_length : 0;
    if (!(fabs(ratio - level) < plateau_width * level)) {
        finder->plateau_sum = 0;
        finder->plateau_length = 0;
    }
    finder->plateau_sum += ratio;
    if (++finder->plateau_length < PLATEAU_LENGTH) {
        return;
    }
    const double mean = finder->plateau_sum / PLATEAU_LENGTH;
    const double limit = finder->floor > 0       ? finder->floor
                         : finder->withdrawn > 0 ? finder->withdrawn / (1 + quiet_width)
                                                 : highest_floor;
    if (mean < limit) {
        if (!is_same_floor(finder->floor, mean)) {
            finder->readings = finder->lows = 0;
        }
        finder->floor = mean;
    }
    finder->plateau_sum = 0;
    finder->plateau_length = 0;
}

static void count_lows(FloorFinder *finder, double ratio) {
    finder->readings++;
    finder->lows += ratio < (1 - quiet_width) * finder->floor;
    if (finder->lows > 2 * PLATEAU_LENGTH + most_lows * finder->readings) {
        *finder = (FloorFinder){.withdrawn = finder->floor};
    }
}

bool note_reading(FloorFinder *finder, ProbeReading reading) {
    /* Each reading of a clock that is too coarse for the probe would be the same. */
    const bool is_readable = reading.additions > 0 && reading.chain > 0;
    const double ratio = is_readable ? reading.additions / reading.chain : NAN;
    follow_plateau(finder, ratio);
    count_lows(finder, ratio);
    return fabs(ratio - finder->floor) < quiet_width * finder->floor;
}

bool is_same_floor(double earlier, double later) {
    return fabs(earlier - later) < quiet_width * later;
}
