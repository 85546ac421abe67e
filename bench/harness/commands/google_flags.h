/* Google Benchmark's other flags, so that the scripts that pass them work here too. */
#pragma once

#include "bench/harness/base/json.h"
#include "bench/harness/base/options.h"

extern const Option google_options[];

/* Sets the unit of time, and remarks on each flag that means nothing here. */
void apply_google_flags(const Arguments *arguments);
void add_given_context(const Arguments *arguments, json_t *context);

/* --v with a number is Google Benchmark's verbosity, which is ignored. With a name it is --variant.
 */
void tell_verbosity_from_variant(const Arguments *arguments);
