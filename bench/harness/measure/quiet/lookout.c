#include "bench/harness/measure/quiet/lookout.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/base/statistics.h"
#include "bench/harness/base/system.h"
#include "bench/harness/measure/pool.h"
#include "bench/harness/measure/quiet/floor.h"

#include <math.h>
#include <sys/param.h>

/* A look takes two readings. After a neighbour has been seen, it takes more to trust the quiet. */
enum { READINGS_OF_A_LOOK = 2, READINGS_AFTER_A_WAIT = 8 };

static const double stay_on_a_cpu = 1e-3; /* seconds; then another CPU is the better bet */

enum { TICKS_TO_COST = 9 };

typedef struct {
    FloorFinder finder;
    double readings, quiet_readings, quiet_additions;
    double tick_costs[TICKS_TO_COST];
    size_t ticks_costed;
    int32_t quiet_cpu;
} Lookout;

/* Only one worker runs at a time, so this needs no lock. */
static Lookout *lookout;

static bool reads_quiet(int32_t readings) {
    for (; readings > 0; readings--) {
        const ProbeReading reading = read_probe();
        lookout->readings++;
        if (!note_reading(&lookout->finder, reading)) {
            return false;
        }
        lookout->quiet_readings++;
        lookout->quiet_additions += reading.additions;
    }
    return true;
}

void open_lookout(void) {
    enum { MOST_CPUS_SEEN = 8, FIRST_READINGS = 256 };
    if (!lookout) {
        lookout = checked(share_memory(sizeof *lookout));
    }
    *lookout = (Lookout){0};
    const int32_t home = current_cpu();
    for (int32_t step = MIN(allowed_cpus()->count, MOST_CPUS_SEEN) - 1; step >= 0; step--) {
        pin_to_cpu(home + step);
        for (int32_t reading = 0; reading < FIRST_READINGS; reading++) {
            (void)reads_quiet(1);
        }
    }
    unpin();
}

bool is_core_quiet(void) {
    return reads_quiet(READINGS_OF_A_LOOK);
}

bool await_quiet_core(double *patience) {
    const double start = wall_seconds();
    double arrival = start;
    double now = start;
    bool is_quiet = false;
    while (!is_quiet && now - start < *patience) {
        if (now - arrival > stay_on_a_cpu) {
            pin_to_cpu(current_cpu() + 1);
            arrival = wall_seconds();
        }
        is_quiet = reads_quiet(READINGS_AFTER_A_WAIT);
        now = wall_seconds();
    }
    *patience -= now - start;
    if (is_quiet) {
        lookout->quiet_cpu = current_cpu();
    }
    return is_quiet;
}

/* Intel's Skylake servers keep the clock rate low for 0.7 to 2 ms after AVX-512 code. */
void await_clock_rate(double chain_seconds) {
    const double usual_noise = 1.03;
    const double deadline = wall_seconds() + 2.5e-3;
    while (read_probe().chain > usual_noise * chain_seconds && wall_seconds() < deadline) {
    }
}

/* Beside a neighbour a tick costs more, and taking that off a quiet call would flatter it. */
double quiet_tick_cost(void) {
    while (lookout->ticks_costed < TICKS_TO_COST && reads_quiet(READINGS_OF_A_LOOK)) {
        const double cost = measure_tick_cost();
        if (isnan(cost) || !reads_quiet(READINGS_OF_A_LOOK)) {
            break;
        }
        lookout->tick_costs[lookout->ticks_costed++] = cost;
    }
    return lookout->ticks_costed > 2 ? median_of(lookout->tick_costs, lookout->ticks_costed).value
                                     : 0;
}

Outlook current_outlook(void) {
    return (Outlook){.floor = lookout->finder.floor,
                     .quiet_share = lookout->quiet_readings / lookout->readings,
                     .quiet_yardstick = lookout->quiet_additions / lookout->quiet_readings,

                     .quiet_cpu = lookout->quiet_cpu};
}
