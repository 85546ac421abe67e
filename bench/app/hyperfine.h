/* Whole-process timings, by the real hyperfine and through no shell. */
#pragma once

#include "bench/harness/base/system.h"

typedef struct {
    char *name;
    Names words; /* the command, followed by a NULL that is not counted */
} TimedCommand;

/* `words` ends with NULL. */
TimedCommand make_command(const char *name, const char *const *words);
void command_extend(TimedCommand *command, const char *const *words);
void command_free(TimedCommand *command);

static inline const char *const *command_words(const TimedCommand *command) {
    return (const char *const *)command->words.items;
}

/* Times the commands, leaves hyperfine's JSON at `json_path`, and prints a table with speed-ups
 * over the first. `peak_memory` has bytes for each, or is NULL. False, after a message, on failure.
 */
bool run_hyperfine(const TimedCommand *commands, size_t count, int64_t runs, const char *json_path,
                   const double *peak_memory);
