/* Branch and bound for a sign matrix's greatest norm. */
#pragma once

#include "kernels/flipmaze/parts/quotas.h"

#define rotation_search PER_ISA(flipmaze_rotation_search)

/* In vector operations. */
typedef struct {
    double limit, spent;
    bool exceeded;
} Budget;

/* Passes the filter every mask that reaches its needed norm, some more than once, among the tasks
 * that it claims from `search`. Stops early if the filter gives up, or if it is on course to exceed
 * the budget. */
Outcome rotation_search(const SignMatrix *matrix, const Shifts *shifts, Search *search,
                        Filter *filter, Budget *budget);
