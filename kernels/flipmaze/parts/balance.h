/* Planning a large search from estimates of its size.
 *
 * On a structured matrix, one rotation's tree may be thousands of times as large as another's. So
 * quota is moved between the blocks until the trees are about equal, which shrinks their sum. That
 * is done for the rows as they are given and as order.h arranges them, and the cheaper plan wins.
 * Any order and any quotas are exact. */
#pragma once

#include "kernels/flipmaze/parts/quotas.h"
#include "kernels/flipmaze/parts/reduced.h"

#define balance_search PER_ISA(flipmaze_balance_search)

typedef struct {
    Shifts shifts;
    double cost; /* the estimate, in vector operations; 0 for a small search */
} Balance;

/* May rearrange the reduced matrix's rows. `good` is a mask of the maze, with its norm. The plan
 * depends on these alone, so all threads and ranks find the same. False when memory runs out. */
bool balance_search(Reduced *reduced, Solution good, Balance *balance);
