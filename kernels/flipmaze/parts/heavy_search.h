/* Searches a maze with heavy cells, one total of the rows' signs after another, as heavy.h
 * explains.
 */
#pragma once

#include "kernels/flipmaze/flipmaze.h"
#include "kernels/vector/vector.h"

#define search_by_totals PER_ISA(flipmaze_search_by_totals)

/* Sets *has_given_up if the best score that it leaves in the search is not proven. */
Outcome search_by_totals(const Instance *instance, Search *search, bool *has_given_up);
