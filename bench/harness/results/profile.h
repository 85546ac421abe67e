/* What `profile` found: a JSON array with one object for each variant. docs/formats.md has its
 * fields. */
#pragma once

#include "bench/harness/base/text/style.h"
#include "bench/harness/results/results.h"

#define PROFILE_FILE "profile.json"

/* Adds a file's entries to `profile`, in place of any for the same problems. False, after a
 * message, if it is damaged. */
bool merge_profile(json_t *profile, const char *path);

bool same_profiled_case(const json_t *a, const json_t *b);

/* The last entry of this variant in the same case as `like`, or NULL. */
const json_t *profile_of(const json_t *profile, const json_t *like, const char *variant);

/* The first entry of this problem, or NULL. */
const json_t *first_profile(const json_t *profile, const char *problem);

/* One sentence on what a step changed, and what binds it now. `base` and `gain` may be unknown. */
char *explain_step(const json_t *entry, const json_t *base, Estimate gain, const Record *timed,
                   double gigahertz);
