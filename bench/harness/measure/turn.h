/* What one entry does in one round: it starts a process, takes its turns, and ends. */
#pragma once

#include "bench/harness/measure/timed_case.h"

typedef struct {
    /* Called before each slice of a sample. `turn` never falls within a round. */
    void (*before_slice)(void *state, const TimedCase *timed, uint64_t turn);
    /* Optional: called after a case's last round, while its pool is still open. */
    void (*after_case)(void *state, TimedCase *timed, json_t *context);
    void *state;
    bool case_by_case; /* all rounds of a case in a row, on the first CPU, beside other programs */
} Observer;

typedef struct {
    TimedCase *timed;
    Observer observer;
    size_t number;
    bool is_make_up;
    int64_t slices;
    double patience; /* seconds that are left for getting quiet times */
} Round;

/* Into how many slices a round cuts each sample. */
int64_t slices_of(const TimedCase *timed);

/* About how long the entry's part of a round takes without any waiting. */
double entry_seconds(const TimedCase *timed, const TimedEntry *entry);

/* Starts its worker, warms that up, and cuts its sample into pieces. */
void start_entry(const Round *round, TimedEntry *entry, int32_t home_cpu);
void end_entry(TimedEntry *entry);

/* Times the entry's pieces of that slice for the first time, if it has any there. */
void take_turn(Round *round, TimedEntry *entry, int64_t slice, uint64_t key);

/* Waits for a quiet core, and times pieces again from this one on, for as long as it stays quiet.
 */
void time_again(Round *round, TimedEntry *entry, size_t piece);
