/* The two scalar ways to avoid re-adding every row for every mask. Both problems use both. */
#pragma once

#include "kernels/masks/sign_matrix.h"

/* Each passes every mask of every task that it claims through the sieve. */
Outcome subset_sum_scan(const SignMatrix *matrix, Search *search, Sieve *sieve);
Outcome gray_code_scan(const SignMatrix *matrix, Search *search, Sieve *sieve);

static inline void sift(Sieve *sieve, int64_t *needed, uint64_t mask, int64_t norm) {
    if (sieve->maximise ? norm >= *needed : norm <= *needed) {
        (void)sieve->inspect(sieve, mask, norm);
        *needed = sieve->needed(sieve);
    }
}
