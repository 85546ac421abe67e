/* Before a case's first round: which entries fit the budget, and how many calls fill a sample. */
#pragma once

#include "bench/harness/measure/timed_case.h"

/* Gives every entry a trial, and sets how many calls make a sample. */
void calibrate(TimedCase *timed, Forecast *forecast);

/* A stall during calibration leaves an entry so few calls that its cold start outweighs them. So
 * after each early round, one whose median is far from its estimate gets a new number. */
void recalibrate(TimedCase *timed);
