/* Holds the outputs of one case against those of other programs that have timed the same case. They
 * meet in files, which last only as long as the run. */
#pragma once

#include "bench/harness/measure/cross_check.h"

/* Writes the expected outputs, each with the name of a variant that gave it. */
void publish_outputs(const CrossCheck *check, const char *case_name, const char *path);

/* Where the other program is the more trusted, a variant that disagrees with it is at fault. Does
 * nothing if the file is missing or is of another case. Outputs of another size are not compared.
 */
void check_against_published(CrossCheck *check, const char *case_name, const char *path,
                             bool is_more_trusted);
