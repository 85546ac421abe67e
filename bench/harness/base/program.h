/* What the commands work on, and how it was built. */
#pragma once

#include <gridbench.h>

typedef struct {
    const gb_study *studies;
    size_t study_count;
    const char *compiler, *flags, *commit, *isa_flags; /* all but the first may be NULL */
    bool optimised, sanitized;
    /* The words that start this program again with the same studies, to take the options of
     * `profile`. NULL where those are the program and "profile". */
    const char *const *restart;
} Program;

/* The kind of a variant that came from a file given to `try`. */
#define USERS_KIND "your own"
