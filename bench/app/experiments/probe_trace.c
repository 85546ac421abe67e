/* Prints half a second of the probe's readings: the milliseconds so far, the nanoseconds of the
 * additions and of the chain, and 1 where the core was quiet. scripts/probe-chart draws them. */
#include "bench/harness/base/clock.h"
#include "bench/harness/base/system.h"
#include "bench/harness/measure/quiet/floor.h"

#include <stdio.h>

enum { READINGS = 100000 };

int main(void) {
    static ProbeReading readings[READINGS];
    static double times[READINGS];
    FloorFinder finder = {0};
    pin_to_cpu(current_cpu());
    for (size_t index = 0; index < READINGS; index++) {
        times[index] = wall_seconds();
        readings[index] = read_probe();
        (void)note_reading(&finder, readings[index]);
    }
    /* The floor is known by now, so the first readings are judged by it too. */
    for (size_t index = 0; index < READINGS; index++) {
        printf("%.3f %.0f %.0f %d\n", 1e3 * (times[index] - times[0]),
               1e9 * readings[index].additions, 1e9 * readings[index].chain,
               note_reading(&finder, readings[index]));
    }
    return fflush(stdout) != 0 || ferror(stdout);
}
