/* Whole-process timings, by the real hyperfine and through no shell. */
#pragma once

#include "bench/harness/base/names.h"

typedef struct {
    char *name;
    Names words; /* the command, followed by a NULL that is not counted */
} Racer;

/* The path of this program. */
const char *own_program(void);

/* `words` ends with NULL. */
Racer make_racer(const char *name, const char *const *words);
void racer_extend(Racer *racer, const char *const *words);
void racer_free(Racer *racer);

static inline const char *const *racer_command(const Racer *racer) {
    return (const char *const *)racer->words.items;
}

/* Times the racers, leaves hyperfine's JSON at `json_path`, and prints a table with speed-ups over
 * the first. `peak_memory` has bytes for each, or is NULL. False, after a message, on failure. */
bool run_hyperfine(const Racer *racers, size_t count, int64_t runs, const char *json_path,
                   const double *peak_memory);
