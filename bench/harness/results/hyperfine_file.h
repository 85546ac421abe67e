/* The JSON that hyperfine exports. */
#pragma once

#include "bench/harness/base/names.h"
#include "bench/harness/results/statistics.h"

/* The name and the median time of each command. */
typedef struct {
    Names names;
    Estimate *seconds;
    size_t count;
} Laps;

/* False, after a message, if the file is damaged. Free the laps either way. */
bool read_laps(const char *path, Laps *laps);
void laps_free(Laps *laps);
