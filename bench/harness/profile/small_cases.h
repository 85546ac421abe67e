/* The smaller inputs on which a variant's experiments run. */
#pragma once

#include "bench/harness/measure/plan.h"

/* A study with a single case and no refuse() may know no other size. Nor does an input from a file.
 */
bool can_resize(const PlannedCase *planned);

/* A case whose data fits in `room` bytes, where that of the given one takes `footprint`, and a case
 * of about half its size. Both are smaller in the same way. False if there are none. */
bool find_cases_in_cache(Runner runner, gb_case of, double footprint, double room,
                         gb_case found[2]);

/* The same for a study whose data does not follow the product of its sizes. It weighs real inputs.
 */
bool weigh_cases_for_cache(Runner runner, gb_case of, double other_bytes, double room,
                           gb_case found[2]);

/* The next smaller case that the variant takes. False if there is none. */
bool shrink_case(Runner runner, gb_case *of);
