/* What a variant did wrong while it was timed. */
#pragma once

#include <stddef.h>

typedef enum {
    FAULT_WRONG,
    FAULT_UNSTEADY,
    FAULT_CRASH,
    FAULT_INSTRUCTION,
    FAULT_EXIT,
    FAULT_HANG,
    FAULT_WRITES,
    FAULT_MEMORY
} FaultKind;
#define FAULT_NAMES "wrong,unsteady,crash,instruction,exit,hang,writes,memory" /* in files */

typedef struct {
    FaultKind kind;
    size_t input; /* of the pool, from 0: where it showed, or the first that may have caused it */
    const char *reason; /* a sentence */
} Fault;
