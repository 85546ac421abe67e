#include "bench/harness/measure/quiet/pauses.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/base/ticks.h"
#include "bench/harness/measure/quiet/lookout.h"

#include <math.h>

static Pauses *current;
static double last_tick_end;
static double tick_cost;

static void look_and_pause(Pauses *pauses) {
    pauses->looks++;
    pauses->seconds += tick_cost;
    pauses->cpu_seconds += tick_cost;
    if (!is_core_quiet()) {
        /* After a pause the call went on in quiet, so the neighbour came half a tick ago on
         * average. */
        pauses->shared_looks += await_quiet_core(&pauses->patience) ? 0.5 : 1;
    }
}

static void on_tick(void) {
    const double start = wall_seconds();
    const double cpu_start = cpu_seconds();
    CounterReading before[COUNTER_COUNT];
    CounterReading after[COUNTER_COUNT];
    counters_read(current->counters, before);
    /* A tick that fell due during a pause follows it at once, and needs no interrupt. */
    if (start - last_tick_end > TICK_SECONDS / 50) {
        look_and_pause(current);
    }
    counters_read(current->counters, after);
    for (size_t counter = 0; counter < COUNTER_COUNT; counter++) {
        current->counts[counter] += fmax(0, events_between(before[counter], after[counter]));
    }
    current->cpu_seconds += cpu_seconds() - cpu_start;
    last_tick_end = wall_seconds();
    current->seconds += last_tick_end - start;
}

bool start_pauses(Pauses *pauses) {
    current = pauses;
    tick_cost = quiet_tick_cost();
    return open_ticks(on_tick, TICK_SECONDS);
}

/* A system call that is made on the call's behalf costs about two microseconds more. */
void end_pauses(Pauses *pauses) {
    const double most_calls_in_a_tick = 4;
    const double system_calls = (double)close_ticks();
    pauses->was_disturbed =
        have_ticks_stopped() || system_calls > most_calls_in_a_tick * (pauses->looks + 1);
}
