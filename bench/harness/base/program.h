/* What the commands work on, and how it was built. */
#pragma once

#include <gridbench.h>

typedef struct {
    const gb_study *studies;
    size_t study_count;
    const char *compiler, *flags, *commit; /* the last two may be NULL */
    bool optimised, sanitized;
} Program;
