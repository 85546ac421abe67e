/* The problems and the readers as studies, which is all that the harness knows of them. */
#pragma once

#include "kernels/core/registry.h"

#include <gridbench.h>

/* One for each problem, and then the readers', with their cases from data/suites.txt. Adds their
 * number to *count. */
const gb_study *all_studies(size_t *count);

/* The parts that differ between the two kinds of ladder. */
gb_study problem_study(const Problem *problem);
gb_variant problem_study_variant(const Variant *variant);
gb_study reader_study(void);
gb_variant reader_study_variant(const Reader *reader);
