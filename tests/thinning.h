/* A build that only repeats the tests, as with sanitizers, sets THINNING to divide their draws. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

static inline int32_t thinned(int32_t draws) {
    const char *const thinning = getenv("THINNING");
    const int32_t divisor = getenv("EMULATED") ? 40
                            : thinning         ? (int32_t)strtol(thinning, NULL, 10)
                                               : 1;
    return (draws + divisor - 1) / divisor;
}

static inline bool is_thinned(void) {
    return thinned(2) < 2;
}
