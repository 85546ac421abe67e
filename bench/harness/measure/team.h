/* The OpenMP team around a sample. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* How many CPUs this process may use. */
int32_t cpu_count(void);

/* Starts the team, and pins it unless the environment places threads itself. Returns how many
 * threads it really has. */
int32_t team_start(int32_t threads);

/* Stops the team from spinning while something else is timed, and undoes the pinning. Needed
 * before a fork, too. */
void team_park(void);

/* Makes teams start on the first CPU, not the current one, so that two processes get the same. */
void team_use_first_cpu(void);
