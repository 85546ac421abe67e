/* Whole-process timings, by the real hyperfine and through no shell. */
#pragma once

#include "bench/app/submissions/exercises/exercise.h"
#include "bench/harness/results/record.h"

/* Programs that are timed against each other on one input. Only those whose status is TIMED run. */
typedef struct {
    const Exercise *exercise;
    gb_case of;
    double limit;            /* seconds of CPU time for one run */
    bool may_lack_hyperfine; /* gridbench's coarser clock may then stand in */
    Record *records;
    Names *commands;
    size_t count;
} Racers;

/* The scratch file from which they read. */
const char *race_input_path(void);
void set_race_input(const Racers *racers, const void *input);

/* The record stays valid until the next is added. */
Record *add_racer(Racers *racers, const char *name, Names command);

/* A command that runs `words` with the input on standard input, and is killed at the limit. Each
 * command of a race should start this way if one does, so that the cost cancels. `confinement` may
 * be NULL. */
Names fed_command(const Racers *racers, const Confinement *confinement, Names words);

void reject_racer(Record *record, Verdict verdict);
/* For one that is not wrong, but too slow to take part. */
void leave_out_racer(Record *record);

/* Runs each fed command once for its peak memory. Returns how many rounds fit a short wait. */
int64_t measure_peak_memory(Racers *racers);

/* Has hyperfine run each command once a round, in a fresh order, so that whatever slows the machine
 * for a while slows them all. One that fails on the way gets that verdict, and the rest go on. Then
 * it times their start-up, which replaces the input. False, after a message, if hyperfine fails. */
bool time_racers(Racers *racers, int64_t rounds);
