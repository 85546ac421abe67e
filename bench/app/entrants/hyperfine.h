/* Whole-process timings, by the real hyperfine and through no shell. */
#pragma once

#include "bench/app/entrants/trial.h"
#include "bench/harness/results/hyperfine_file.h"

typedef struct {
    Names words;
    Timing timing;
    Verdict verdict; /* only an accepted command is timed */
} TimedCommand;

/* `words` ends with NULL. */
TimedCommand make_command(const char *name, const char *const *words);
void command_extend(TimedCommand *command, const char *const *words);
void command_free(TimedCommand *command);

/* A command that reads the file on standard input, and is killed after `limit` seconds. Each
 * command of a comparison should start this way if one does, so that the cost cancels. */
TimedCommand make_fed_command(const char *name, const char *input_path, double limit,
                              bool for_peak_memory);

static inline const char *const *command_words(const TimedCommand *command) {
    return (const char *const *)command->words.items;
}

/* Has hyperfine run each command once a round, in a fresh order, so that whatever slows the machine
 * for a while slows them all. One that fails on the way gets that verdict, and the rest go on.
 * False, after a message, if hyperfine does not work. */
bool time_commands(TimedCommand *commands, size_t count, int64_t rounds, double limit);

/* Fastest first, and those that were not accepted last. Release with free(). */
const TimedCommand **rank_commands(const TimedCommand *commands, size_t count);

/* The median and its interval. NAN for a command that was not accepted. */
Estimate seconds_of(const TimedCommand *command);

/* `peak_memory` has bytes for each command, or is NULL. */
void print_ranking(const TimedCommand *commands, size_t count, const double *peak_memory);

/* {name, verdict, seconds, seconds_low, seconds_high} */
json_t *describe_command(const TimedCommand *command);
