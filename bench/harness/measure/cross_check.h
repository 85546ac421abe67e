/* Holds every output of one case against the others, for `run` and for `verify`, and knows which
 * variants are at fault.
 *
 * The most trusted variant is usually too slow for a whole pool. So the first valid output for an
 * input becomes the expected one, and the most trusted variant that is fast enough, the reference,
 * settles any dispute in a fresh process. */
#pragma once

#include "bench/harness/base/fault.h"
#include "bench/harness/base/json.h"
#include "bench/harness/measure/worker.h"

/* An answer from outside, for a pool of one input. */
typedef struct {
    bool (*holds)(const void *output, const void *answer);
    const void *answer;
} KnownAnswer;

typedef struct {
    const gb_study *study;
    const gb_case *of;
    const Pool *pool; /* which may be opened anew, with the same inputs */
    size_t input_count, output_bytes;
    double budget; /* seconds for the reference to settle a dispute */
    KnownAnswer known;
    Expected expected;
    bool *confirmed;           /* for each input and variant: that it gave the expected output */
    bool *confirmed_elsewhere; /* for each input: that another program gave that output too */
    bool *fast_enough;         /* for each variant */
    Fault *faults;             /* for each variant; without a reason if it has none */
    size_t input_in_question;  /* of the latest request */
} CrossCheck;

CrossCheck cross_check_open(const Pool *pool, const gb_case *of, double budget);
void cross_check_close(CrossCheck *check);

Worker start_checked_worker(const CrossCheck *check, Runner runner, int32_t home_cpu);

/* Makes the request, checks its outputs, and records any fault but a time-out. False unless the
 * reply is one to use. */
bool checked_request(CrossCheck *check, Worker *worker, Request request, Reply *reply);

const Fault *fault_of(const CrossCheck *check, const gb_variant *variant);

/* Records the variant's first fault, and withdraws its answers. */
void blame(CrossCheck *check, const gb_variant *variant, FaultKind kind, const char *format, ...)
    PRINTF_LIKE(4);

/* The first variant that gave the expected output and is not called `except`, or NULL. */
const gb_variant *witness_to(const CrossCheck *check, size_t input, const char *except);

/* Blames every variant that gave the expected output, since the one called `other` gave another. */
void blame_witnesses(CrossCheck *check, size_t input, const char *other);

/* The most trusted variant that has finished a call and has no fault, or NULL. */
const gb_variant *reference_of(const CrossCheck *check);

/* Spends a moment on having other variants answer the inputs that only one has answered. */
void seek_second_opinions(CrossCheck *check);

/* A hash of each of the first expected outputs, or null where there is none, and one of them all.
 * It needs the pool to be open. */
json_t *describe_answers(const CrossCheck *check, size_t most);

/* The share of the variant's answers that one with another name gave too. */
double cross_checked_share(const CrossCheck *check, const gb_variant *variant);
