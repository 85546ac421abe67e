/* The commands that gridbench shares with every program built on the library. */
#pragma once

#include "bench/harness/base/command.h"

extern const Command run_command, profile_command, report_command, compare_command;

#define RESULTS_FOLDER "results"
#define LATEST_RUN RESULTS_FOLDER "/latest"
#define RACE_PREFIX "race-"
#define PROFILE_PREFIX "profile-"

/* Makes the folder for a race or a profile: the given one, or else a new one in the latest run. */
char *choose_side_folder(const char *given, const char *prefix);
