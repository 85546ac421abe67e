/* The commands that gridbench shares with every program built on the library. */
#pragma once

#include "bench/harness/commands/selection.h"
#include "bench/harness/results/results.h"

extern const Command run_command, profile_command, report_command, compare_command;

#define RESULTS_FOLDER "results"
#define LATEST_RUN RESULTS_FOLDER "/latest"
#define RACE_PREFIX "race-"
#define PROFILE_PREFIX "profile-"

/* Makes the folder for a race or a profile: the given one, or else a new one in the latest run. */
char *choose_side_folder(const char *given, const char *prefix);

/* The heart of `run`: times the plan, and keeps the results in the file that becomes their source.
 */
Status time_plan(const Arguments *arguments, Plan *plan, Method method, Results *results);
/* The heart of `profile`, which also keeps what it finds. False if any of it is missing. */
Scope profile_scope(bool headline);
bool profile_plan(const Arguments *arguments, const Plan *plan, Profile *profile);
