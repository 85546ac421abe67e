/* Interleaving the samples of two programs.
 *
 * Before each slice of a sample, `run --paced` prints a line of "CASE<tab>ROUND<tab>TURN" and waits
 * for one byte of input. Each program's lines ascend, so the conductor merges them, letting one run
 * at a time. Programs of different releases meet here: keep the protocol. */
#pragma once

#include "bench/harness/commands/selection.h"
#include "bench/harness/results/results.h"

void prepare_for_pacing(Plan *plan);
void await_turn(void *case_name, size_t round, uint64_t turn);

/* Runs the two programs that the operands name, with the selection options given. */
void conduct(const Arguments *arguments, Results results[2]);
