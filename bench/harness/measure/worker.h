/* A forked process that makes all the calls of one runner. Whatever a variant does, from a crash to
 * a change of rounding mode, it does to this process alone. Between requests the process is
 * stopped, so that none of its threads can spin through another's sample. */
#pragma once

#include "bench/harness/measure/slice.h"

#include <sys/types.h>

/* The outputs that are taken to be right so far, in shared memory. Workers only read them. */
typedef struct {
    char *outputs; /* laid out as the pool's */
    bool *known;
} Expected;

typedef struct {
    Slice slice;
    double limit;       /* seconds for the calls, apart from waiting for a CPU or a quiet core */
    bool counts_memory; /* for a worker's first request only */
    bool checks_inputs; /* for writes; done anyway where an output differs */
    bool measures_clock;
} Request;

typedef enum {
    FINISHED,
    OVERRAN,
    FAILED_CALL,
    WROTE_INPUT,
    DIED,
    DEADLOCKED,
    TOO_MUCH_MEMORY
} WorkerStatus;

typedef struct {
    WorkerStatus status;
    int wait_status; /* after DIED, as waitpid() gives it */
    SliceTimes times;
    double peak_memory; /* bytes beyond the input and output */
} Reply;

/* How an output compares with the expected one. Where there is none, it is held against itself. */
typedef enum { OUTPUT_AGREES, OUTPUT_DIFFERS, OUTPUT_NEW, OUTPUT_INVALID } Agreement;

typedef struct {
    _Atomic bool in_call;
    double most_resident; /* bytes, or 0 for no limit */
    uint8_t agreements[]; /* for each input of the latest request */
} WorkerMemory;

typedef struct {
    Runner runner;
    pid_t process; /* 0 once it has ended */
    int socket, waiting_clock;
    WorkerMemory *memory;
    size_t input_count;
} Worker;

/* From now on each worker calls this first, while it has only one thread. It may change the
 * worker's own copy of the inputs. It returns how many more bytes the calls may use, or 0 for any
 * number. */
void on_worker_start(double (*prepare)(Runner runner, const Pool *pool));

Worker worker_start(const Pool *pool, const Expected *expected, Runner runner, int32_t home_cpu);

/* After any status but FINISHED, and after an interrupt, the worker is of no more use. */
Reply worker_request(Worker *worker, Request request);

/* Does nothing to a zeroed or an ended worker. */
void worker_end(Worker *worker);
