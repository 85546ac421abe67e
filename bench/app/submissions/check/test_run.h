/* One process of someone's code on some inputs, held against the right outputs. */
#pragma once

#include "bench/app/submissions/exercises/exercise.h"

typedef struct {
    Finding finding;
    size_t passed; /* the next input, if there is one, failed or was not reached in time */
    bool ran_out_of_time;
    Process process;
    const Outputs *answers; /* a function's, to the inputs that passed */
    double seconds;         /* of its own time, on the last of those */
    double spent;           /* on all of them, with the stages around each call */

    /* Of the one that failed, as far as they are known */
    const Part *expected, *actual; /* the first output that differs */
    size_t element;                /* and its first element that does */
    const char *printed;           /* by a whole program */
} TestResult;

/* A function takes the inputs one after another, for as long as it is allowed. A whole program
 * takes only the first. */
TestResult run_inputs(const Exercise *exercise, const Launch *launch, const void *const *inputs,
                      size_t count, Allowance allowance);

static inline TestResult run_input(const Exercise *exercise, const Launch *launch,
                                   const void *input) {
    return run_inputs(exercise, launch, &input, 1, (Allowance){0});
}

/* A whole program that opens its input itself. */
TestResult run_command_for(const Launch *launch, int64_t expected);
