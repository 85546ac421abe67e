#include "bench/harness/measure/own_time.h"

#include <math.h>

double own_seconds(Stretch stretch) {
    /* Whoever waited while the calls' own threads ran did not wait for other tasks. */
    const double unused = fmax(0, stretch.wall - stretch.cpu / stretch.cpus);
    /* Nothing tells how long a helper waited. Where every CPU was wanted, it is far more likely to
     * have waited than to have slept. */
    const bool only_computes = !stretch.slept || (stretch.has_helpers && stretch.is_saturated);
    if (stretch.cpus == 1 && only_computes) {
        return stretch.wall - unused;
    }
    /* While one thread of a team waits, another may take over its work. So only what all of them
     * waited is surely no part of the call. */
    return stretch.wall - fmin(stretch.least_wait, unused);
}
