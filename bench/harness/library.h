/* For a program that loads a study's main() into itself. */
#pragma once

#include "bench/harness/base/program.h"

/* From now on gb_main() hands its studies to `receive`, and runs no command. */
void intercept_studies(Status (*receive)(const Program *program, void *state), void *state);
