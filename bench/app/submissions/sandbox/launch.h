/* Running someone's code once, whatever it does, and reading what came of that. */
#pragma once

#include "bench/app/submissions/runtime/protocol.h"
#include "bench/app/submissions/sandbox/confine.h"
#include "bench/app/submissions/sandbox/verdict.h"
#include "bench/harness/base/process.h"

typedef struct {
    Names words; /* a program; or the driver and a function's library */
    bool is_function;
    double timeout; /* seconds of its own time for each input */

    /* Optional */
    Confinement confinement;
    double most_memory;
    bool is_sanitized;
    bool has_trap; /* an instruction that is illegal on purpose */
    Names sources; /* the user's files, in which a fault's line is looked for */
} Launch;

/* The driver's answer to one request, with its parts. */
typedef struct {
    Answer header;
    const Part **parts;
} Outputs;

static inline const void *elements_of(const Part *part) {
    return part + 1;
}

/* With as many digits as tell it from its neighbours. */
const char *element_text(const Part *part, size_t index);

typedef struct {
    Process process;
    Outputs *answers; /* a function's, as far as they are whole */
    size_t count;
} Transcript;

/* `mode` is the driver's. Nothing that the code started outlives the call. Ends this program on an
 * interrupt, and where the fault is gridbench's own or the exercise's. */
Transcript run_on_file(const Launch *launch, const char *input_path, const char *mode,
                       size_t most_bytes);

/* A scratch file for the requests or the text of an input. finish_input() closes it. */
FILE *start_input(const char *path);
void finish_input(FILE *stream, const char *path);
