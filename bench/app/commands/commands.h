/* The commands that know the problems. */
#pragma once

#include "bench/harness/base/command.h"

extern const Command list_command, gen_command, solve_command, verify_command, race_command,
    judge_command, try_command;
extern const Command feed_command, manual_command, complete_command; /* hidden */

extern const Command *const all_commands[]; /* ends with NULL */
