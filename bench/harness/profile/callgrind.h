/* Counting a call's instructions and branches under Valgrind, and finding its hot loop. */
#pragma once

#include "bench/harness/measure/plan.h"

typedef struct {
    double instructions, branches, mispredicts; /* of all the counted calls */
    char *assembly;                             /* NULL without objdump */
} Simulation;

/* The words that start a program under callgrind, which will write `counts_path`. */
Names callgrind_command(const char *counts_path);

/* In that program: makes the calls that are counted, each on an input of its own. */
bool make_counted_calls(const PlannedCase *planned, Runner runner, uint64_t seed, size_t calls,
                        bool warms_up);

/* False if there are no counts. */
bool read_simulation(const char *counts_path, bool with_assembly, Simulation *simulation);
