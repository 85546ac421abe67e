/* The problems and the readers as studies, with their cases from data/suites.txt. */
#pragma once

#include "bench/harness/base/names.h"

#include <gridbench.h>

typedef struct {
    gb_study *studies;
    size_t count;

} Suites;

Suites suites_open(void);
void suites_close(Suites *suites);
