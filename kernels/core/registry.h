/* Every problem, variant and reader in this build. CMake generates the tables. */
#pragma once

#include "kernels/core/problem.h"
#include "kernels/reader/reader.h"

/* One variant or reader, built for one instruction set. Those of one name stand together,
 * narrowest instruction set first. */
typedef struct {
    const char *ladder; /* the problem's name, or READER_LADDER */
    const char *name;
    const char *isa;
    const Variant *variant; /* exactly one of these two is set */
    const Reader *reader;
} Build;

#define READER_LADDER "reader"

extern const Problem *const problems[]; /* NULL-terminated */
extern const Build builds[];            /* ends with a NULL ladder */

const Problem *find_problem(const char *name);

/* Whether this CPU runs code built for `isa`. */
bool isa_available(const char *isa);

/* The build for `isa`, or with NULL the widest that this CPU runs. NULL if there is none. */
const Build *find_build(const char *ladder, const char *name, const char *isa);

/* The build that solves this instance soonest. It is built for `isa` if that is given and the
 * variant has vector code. NULL if no variant takes the size. */
const Build *fastest_build(const Instance *instance, const char *isa, bool *use_threads);

bool variant_accepts(const Variant *variant, const Instance *instance);

const Reader *fastest_reader(void);
