/* The commands that gridbench shares with every program built on the library. */
#pragma once

#include "bench/harness/base/command.h"

extern const Command run_command, report_command, compare_command;

#define RESULTS_FOLDER "results"
#define LATEST_RUN RESULTS_FOLDER "/latest"
#define RACE_PREFIX "race-"
