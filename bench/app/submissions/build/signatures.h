/* A C linker joins a call to a function by its name alone, whatever their types. */
#pragma once

#include "bench/app/submissions/build/units.h"

/* Looks in the plain build for a function that the exercise declares with other types than the
 * submission defines it with, and names both. NULL if there is none. Types that are passed and laid
 * out alike count as the same, unless `is_strict`. */
const char *signature_mismatch(const Units *units, bool is_strict);
