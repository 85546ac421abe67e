/* Who takes part in a race, once their answers are checked. */
#pragma once

#include "bench/app/submissions/race/race.h"
#include "bench/harness/measure/plan.h"

typedef struct {
    Names commands;     /* users' own, as typed */
    bool with_variants; /* the plan's, beside the default solver */
    double budget;      /* seconds for one run */
    uint64_t seed;
} RaceSettings;

/* Leaves the input to time in the racers' file, and in `seconds` how long one round should take. */
Racers check_entries(const RaceSettings *race, const PlannedCase *planned, double *seconds);

/* Times the racers on this instance, beside the problem's first variant, reading with scanf, and
 * its best one. Returns the number of rounds, or 0 after a message. */
int64_t race_beside_yardsticks(Racers *racers, const Confinement *confinement, const void *instance,
                               int64_t fewest_rounds);
