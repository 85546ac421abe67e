/* The problems and the readers as studies, which is all that the harness knows of them. */
#pragma once

#include "kernels/core/registry.h"

#include <gridbench.h>

/* Describes one ladder, leaving the cases to the caller. False when memory runs out. Release with
 * free(study->variants). */
bool study_open(gb_study *study, const char *ladder);

/* The parts that differ between the two kinds of ladder. */
gb_study problem_study(const Problem *problem);
gb_variant problem_study_variant(const Variant *variant);
gb_study reader_study(void);
gb_variant reader_study_variant(const Reader *reader);
