/* One process of someone's code on some inputs, held against the right outputs. */
#pragma once

#include "bench/app/submissions/exercises/exercise.h"

typedef struct {
    Finding finding;
    size_t passed; /* the next input, if there is one, is the one that failed */
    Process process;
    const Outputs *answers; /* a function's, to the inputs that passed */

    /* Of the last input that passed */
    double seconds;       /* of its own time; a function's lack the start of its process */
    double other_seconds; /* that the test took, to make the input and its right outputs */
    double bytes;         /* that went in and out, on average */

    /* Of the one that failed, as far as they are known */
    const Part *expected, *actual; /* the first output that differs */
    size_t element;                /* and its first element that does */
    const char *printed;           /* by a whole program */
} TestResult;

/* A function takes all the inputs, one after another. A whole program takes only one. */
TestResult run_inputs(const Exercise *exercise, const Launch *launch, const void *const *inputs,
                      size_t count);

/* A whole program that opens its input itself. */
TestResult run_command_for(const Launch *launch, int64_t expected);
