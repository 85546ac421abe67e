/* From names that a user typed to the kernels' objects, and instances to and from files. Whatever
 * is wrong ends the program with a message. */
#pragma once

#include "bench/app/input/format.h"
#include "bench/app/input/parse.h"
#include "bench/harness/base/embedded.h"
#include "bench/harness/base/names.h"
#include "kernels/core/registry.h"

/* The files under data/cases. */
extern const EmbeddedFile known_cases[];

/* Whether the file is an input of this problem. */
bool is_known_input(const EmbeddedFile *file, const Problem *problem);

Names problem_names(void);
Names build_names(const char *ladder); /* NULL for every ladder's */
Names shape_names(const Problem *problem);

const Problem *require_problem(const char *name);
void require_isa(const char *isa);

/* `isa` may be NULL for the widest, and does not apply to scalar code. */
const Build *require_build(const char *ladder, const char *name, const char *isa);

/* Takes the result of parsing the input `name`, and says what there is to say about it. */
Instance *require_parsed(Instance *instance, const Diagnosis *diagnosis, const char *name);

void save_instance(const char *path, const Instance *instance);
