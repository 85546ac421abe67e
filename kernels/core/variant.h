/* One way to solve a problem. Each variant's file defines `const Variant VARIANT`; the build
 * gives that symbol a unique name and lists it in the registry. */
#pragma once

#include "kernels/core/instance.h"
#include "kernels/core/search.h"

#define PLAIN_LOOP "plain loop"
#define LESS_WORK "less work"
#define VECTORS "vectors"
#define THREADS "threads"
#define BETTER_ALGORITHM "better algorithm"

typedef struct {
    const char *idea;
    /* Leaves the answer in the search. Does all its own set-up and keeps nothing afterwards. */
    Outcome (*solve)(const Instance *instance, Search *search);

    /* Optional from here on. */
    double (*operations)(int64_t rows, int64_t columns); /* its growth, up to a constant */
    bool (*accepts)(int64_t rows, int64_t columns);      /* else every valid input */
    bool threaded;
    const char *builds_on; /* the rung that its gain is measured against */
    bool only_threads;     /* it is that rung plus threads, and nothing else */
    const char *kind;      /* of idea, which gives its colour in charts */
} Variant;

/* A helper compiled once per instruction set gets one symbol per instruction set. */
#define JOIN_NAMES(name, isa) name##_##isa
#define EXPAND_AND_JOIN(name, isa) JOIN_NAMES(name, isa)
#define PER_ISA(name) EXPAND_AND_JOIN(name, ISA)
