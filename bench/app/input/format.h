/* An instance as the judge's text. */
#pragma once

#include "kernels/core/problem.h"

#include <stdio.h>

/* The stream keeps any error. */
void write_instance(FILE *stream, const Instance *instance);
