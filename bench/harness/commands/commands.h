/* The commands that gridbench shares with every program built on the library. */
#pragma once

#include "bench/harness/commands/destination.h"
#include "bench/harness/commands/selection.h"
#include "bench/harness/measure/turn.h"

extern const Command run_command, profile_command, report_command, compare_command;

/* The heart of `run`: times the plan, and keeps the results in the file that becomes their source.
 * `turns` is zero unless the program takes turns with others. */
Status time_plan(const Arguments *arguments, const Plan *plan, Method method, Observer turns,
                 const Destination *to, Results *results);
/* A run's exit status. Says why if it is not STATUS_OK. */
Status conclude_run(const Results *results, bool found_fault);

Scope profile_scope(bool headline);
/* The heart of `profile`. False if any of what it finds is missing. */
bool profile_plan(const Arguments *arguments, const Plan *plan, Profile *profile);
void save_profile(const char *folder, const Profile *profile);
