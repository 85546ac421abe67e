/* Who takes part in a race, once their answers are checked. */
#pragma once

#include "bench/app/entrants/hyperfine.h"
#include "bench/harness/measure/plan.h"

typedef struct {
    Names variants;
    Names commands; /* users' own, as typed */
    double budget;  /* seconds for one run */
    uint64_t seed;
    char *input; /* a scratch file */
} RaceSettings;

typedef struct {
    TimedCommand *commands;
    size_t count;
    double seconds; /* that one round should take */
} Entries;

/* Leaves the input to time in the scratch file. */
Entries check_entries(const RaceSettings *race, const PlannedCase *planned);

/* Splits as a shell would, and expands nothing. Dies at an open quote, or if there is no word. */
Names split_command(const char *text);
