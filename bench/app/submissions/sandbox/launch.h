/* Running someone's code once, whatever it does, and reading what came of that. */
#pragma once

#include "bench/app/submissions/runtime/protocol.h"
#include "bench/app/submissions/sandbox/confine.h"
#include "bench/app/submissions/sandbox/verdict.h"
#include "bench/harness/base/process.h"

#define TIME_LIMIT 10.0 /* seconds for one input */

/* How to start it. */
typedef struct {
    Names words; /* a program; or the driver and a function's library */
    bool is_function;
    double timeout; /* seconds of its own time for each input */

    /* Optional */
    Confinement confinement;
    double most_memory;
    bool is_sanitized;
    bool has_trap;   /* an instruction that is illegal on purpose */
    int32_t threads; /* for OpenMP, or 0 for the usual number */
    Names sources;   /* the user's files, in which a fault's line is looked for */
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

#define FOR_PARTS(part, outputs)                                                                   \
    for (const Part *part, *const *part##_at = (outputs).parts;                                    \
         part##_at && part##_at < (outputs).parts + (outputs).header.part_count &&                 \
         (part = *part##_at);                                                                      \
         part##_at++)

/* The seconds after which a driver takes no more inputs. 0 sets no limit. */
typedef struct {
    double in_all, in_one_call;
} Allowance;

/* What a driver is to do with the first `count` requests of a file. */
typedef struct {
    uint64_t mode;
    size_t count;
    Allowance allowance;
} Order;

typedef struct {
    Process process;

    /* A function's */
    Outputs *answers; /* as far as they are whole */
    size_t count;
    bool ran_out_of_time;
    Finding complaint; /* that the driver made of the next input */
    Outputs trace;
} Transcript;

/* Nothing that the code started outlives the call. Both end this program on an interrupt, and where
 * the fault is gridbench's own or the exercise's. `input_path` may be NULL for a program. */
Transcript run_function(const Launch *launch, const char *input_path, Order order);
Process run_program(const Launch *launch, const char *input_path, size_t most_bytes);

/* A scratch file for the requests or the text of an input. finish_input() closes it. */
FILE *start_input(const char *path);
void finish_input(FILE *stream, const char *path);
