/* The variant `bound`, for the one that falls back on it. */
#pragma once

#include "kernels/core/variant.h"

#define bound_worker PER_ISA(rectangle_bound_worker)

/* The whole variant, over whichever tasks it can claim. */
Outcome bound_worker(const void *instance, Search *search);
