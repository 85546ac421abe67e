/* A call's own time: what it would have taken if no other task had wanted the CPU.
 *
 * A long call is always interrupted by the other tasks of a busy machine, and a short one seldom
 * is. On the clock, the short one would seem many times faster than it is. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* What was seen around some calls. All times are in seconds. */
typedef struct {
    double wall;
    double cpu;        /* of all threads, and of the child processes that ended */
    int32_t cpus;      /* that the calls could use at once */
    double least_wait; /* for a CPU, of the threads whose waiting is known */
    bool slept;        /* the calling thread gave up its CPU of its own accord */
    bool has_helpers;  /* other threads or processes did some of the work */
    bool is_saturated; /* other tasks wanted all of the machine's CPUs */
} Stretch;

double own_seconds(Stretch stretch);
