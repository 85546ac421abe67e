/* Compiling all of a submission's C and C++ files. */
#pragma once

#include "bench/app/submissions/build/units.h"

/* Compiles those builds from `first` to `last` that the traits have, side by side. A later one that
 * fails is taken from the traits. Returns the message of the first one's failure, or NULL. */
const char *compile_units(const Units *units, Traits *traits, BuildKind first, BuildKind last);

/* The same for the usual builds of a built-in problem's file. Sets its kind, and any adapter. */
const char *compile_for_problem(const Units *units, Traits *traits);
