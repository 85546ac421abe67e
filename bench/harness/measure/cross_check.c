#include "bench/harness/measure/cross_check.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/process.h"

#include <sys/param.h>
#include <sys/wait.h>

static size_t index_of(const CrossCheck *check, const gb_variant *variant) {
    return (size_t)(variant - check->study->variants);
}

static bool *confirmed_by(const CrossCheck *check, size_t input, const gb_variant *variant) {
    return &check->confirmed[input * check->study->variant_count + index_of(check, variant)];
}

const gb_variant *witness_to(const CrossCheck *check, size_t input, const char *except) {
    FOR_VARIANTS(variant, check->study) {
        if (*confirmed_by(check, input, variant) && !same_text(variant->name, except)) {
            return variant;
        }
    }
    return NULL;
}

const Fault *fault_of(const CrossCheck *check, const gb_variant *variant) {
    const Fault *const fault = &check->faults[index_of(check, variant)];
    return fault->reason ? fault : NULL;
}

void blame(CrossCheck *check, const gb_variant *variant, FaultKind kind, const char *format, ...) {
    if (fault_of(check, variant) || interrupted()) {
        return;
    }
    check->faults[index_of(check, variant)] =
        (Fault){kind, check->input_in_question, FORMAT_ARGUMENTS(format)};
    for (size_t input = 0; input < check->input_count; input++) {
        *confirmed_by(check, input, variant) = false;
        check->expected.known[input] = witness_to(check, input, NULL) != NULL;
    }
}

const gb_variant *reference_of(const CrossCheck *check) {
    FOR_VARIANTS(variant, check->study) {
        if (check->fast_enough[index_of(check, variant)] && !fault_of(check, variant)) {
            return variant;
        }
    }
    return NULL;
}

Worker start_checked_worker(const CrossCheck *check, Runner runner, int32_t home_cpu) {
    return worker_start(check->pool, &check->expected, runner, home_cpu);
}

static bool request_calls(CrossCheck *check, Worker *worker, Request request, Reply *reply) {
    const gb_variant *const variant = worker->runner.variant;
    check->input_in_question = start_of_slice(&request.slice, check->input_count);
    *reply = worker_request(worker, request);
    if (reply->status == FAILED_CALL) {
        blame(check, variant, FAULT_CRASH, "the call failed, perhaps out of memory");
    } else if (reply->status == WROTE_INPUT) {
        blame(check, variant, FAULT_WRITES, "it writes to its input, and the study has no reset()");
    } else if (reply->status == TOO_MUCH_MEMORY) {
        blame(check, variant, FAULT_MEMORY,
              "it came to hold more memory than it may. Does it free what each call allocates?");
    } else if (reply->status == DEADLOCKED) {
        blame(check, variant, FAULT_HANG,
              "deadlock: it waits for a lock or a thread, and nothing runs; threads that were "
              "started before gb_main() do not exist in its process");
    } else if (reply->status == DIED && WIFSIGNALED(reply->wait_status)) {
        const int number = WTERMSIG(reply->wait_status);
        blame(check, variant, number == SIGILL ? FAULT_INSTRUCTION : FAULT_CRASH, "%s",
              number == SIGILL ? "stopped at " ILLEGAL_INSTRUCTION
                               : arena_printf("crashed: %s", strsignal(number)));
    } else if (reply->status == DIED) {
        blame(check, variant, FAULT_EXIT, "it called exit(%d)", WEXITSTATUS(reply->wait_status));
    }
    check->fast_enough[index_of(check, variant)] |= reply->status == FINISHED;
    return reply->status == FINISHED;
}

static void accept_output(CrossCheck *check, const gb_variant *variant, size_t input, bool is_new) {
    const Pool *const pool = check->pool;
    if (is_new) {
        memcpy(check->expected.outputs + pool->offsets[input], pool->outputs + pool->offsets[input],
               output_size(pool->study, pool->inputs[input]));
    }
    check->expected.known[input] = *confirmed_by(check, input, variant) = true;
}

/* One call in a fresh process, which no earlier call can have spoilt. OUTPUT_INVALID if it fails.
 */
static Agreement ask_afresh(CrossCheck *check, Runner runner, size_t input) {
    Worker worker = start_checked_worker(check, runner, current_cpu());
    Reply reply;
    const bool finished = request_calls(
        check, &worker,
        (Request){.slice = {.calls = 1, .first = input}, .limit = MAX(check->budget, 2)}, &reply);
    const Agreement agreement = finished ? worker.memory->agreements[input] : OUTPUT_INVALID;
    worker_end(&worker);
    return agreement;
}

static void blame_for_disagreeing(CrossCheck *check, const gb_variant *variant, size_t input,
                                  const char *other) {
    blame(check, variant, FAULT_WRONG, "wrong answer on input %zu: it disagrees with %s", input + 1,
          other);
}

static void blame_for_output(CrossCheck *check, const gb_variant *variant, size_t input,
                             const gb_variant *other) {
    if (other && other != variant) {
        blame_for_disagreeing(check, variant, input, other->name);
    } else {
        blame(check, variant, FAULT_UNSTEADY,
              "its answer to input %zu changes from call to call; does it write to its input?",
              input + 1);
    }
}

void blame_witnesses(CrossCheck *check, size_t input, const char *other) {
    check->input_in_question = input;
    for (const gb_variant *wrong; !interrupted() && (wrong = witness_to(check, input, NULL));) {
        blame_for_disagreeing(check, wrong, input, other);
    }
}

/* Whether the runner, whose output differs from the expected one, turns out to be right. */
static bool wins_dispute(CrossCheck *check, Runner runner, size_t input) {
    const gb_variant *reference = NULL;
    Agreement opinion = OUTPUT_INVALID;
    while (opinion == OUTPUT_INVALID && reference != reference_of(check) && reference_of(check)) {
        reference = reference_of(check); /* the next, if the last one failed just now */
        opinion = ask_afresh(check, (Runner){check->study, reference, 1}, input);
    }
    if (opinion != OUTPUT_DIFFERS) {
        return opinion == OUTPUT_NEW;
    }
    for (const gb_variant *wrong; !interrupted() && (wrong = witness_to(check, input, NULL));) {
        blame_for_output(check, wrong, input, reference);
    }
    if (!fault_of(check, reference) &&
        ask_afresh(check, (Runner){check->study, reference, 1}, input) == OUTPUT_NEW) {
        accept_output(check, reference, input, true);
    }
    const Agreement again = ask_afresh(check, runner, input);
    return again == OUTPUT_AGREES || again == OUTPUT_NEW;
}

static void judge_output(CrossCheck *check, Runner runner, size_t input, Agreement agreement) {
    const KnownAnswer known = check->known;
    check->input_in_question = input;
    const gb_variant *const variant = runner.variant;
    if (known.holds && !known.holds(check->pool->outputs, known.answer)) {
        blame(check, variant, FAULT_WRONG, "wrong answer");
    } else if (agreement == OUTPUT_INVALID) {
        blame(check, variant, FAULT_WRONG, "invalid answer on input %zu", input + 1);
    } else if (agreement == OUTPUT_NEW ||
               (agreement == OUTPUT_AGREES && check->expected.known[input])) {
        accept_output(check, variant, input, agreement == OUTPUT_NEW);
    } else if (agreement == OUTPUT_DIFFERS && check->expected.known[input]) {
        const gb_variant *const other = witness_to(check, input, NULL);
        const bool agreed_before = *confirmed_by(check, input, variant);
        if (agreed_before || !wins_dispute(check, runner, input)) {
            blame_for_output(check, variant, input,
                             agreed_before && !witness_to(check, input, variant->name) ? NULL
                                                                                       : other);
        }
    }
}

bool checked_request(CrossCheck *check, Worker *worker, Request request, Reply *reply) {
    const gb_variant *const variant = worker->runner.variant;
    const bool finished = request_calls(check, worker, request, reply);
    const size_t used =
        finished ? MIN((size_t)(request.slice.lead_in + reply->times.calls), check->input_count)
                 : 0;
    for (size_t step = 0; step < used && !fault_of(check, variant); step++) {
        const size_t input =
            (start_of_slice(&request.slice, check->input_count) + step) % check->input_count;
        judge_output(check, worker->runner, input, worker->memory->agreements[input]);
    }
    return finished && !fault_of(check, variant) && !interrupted();
}

/* The reference's opinion is worth having even on an answer that several others share. */
static bool wants_opinion(const CrossCheck *check, size_t input, const gb_variant *variant) {
    const gb_variant *const first = witness_to(check, input, NULL);
    return first && !*confirmed_by(check, input, variant) &&
           !same_text(first->name, variant->name) &&
           (variant == reference_of(check) || !witness_to(check, input, first->name));
}

static void ask_for_opinions(CrossCheck *check, const gb_variant *variant, double deadline) {
    Worker worker = {0};
    bool usable =
        !variant->unavailable && variant_takes(variant, check->of) && !fault_of(check, variant);
    for (size_t input = 0; usable && input < check->input_count && wall_seconds() < deadline;
         input++) {
        if (wants_opinion(check, input, variant)) {
            worker = worker.memory ? worker
                                   : start_checked_worker(check, (Runner){check->study, variant, 1},
                                                          current_cpu());
            usable = checked_request(check, &worker,
                                     (Request){.slice = {.calls = 1, .first = input},
                                               .limit = deadline - wall_seconds()},
                                     &(Reply){0});
        }
    }
    worker_end(&worker);
}

void seek_second_opinions(CrossCheck *check) {
    const double moment = 0.03, deadline = wall_seconds() + 4 * moment;
    const gb_variant *const reference = reference_of(check);
    if (!reference) {
        return; /* no answer stands */
    }
    ask_for_opinions(check, reference, wall_seconds() + moment);
    /* Later variants are faster, and so answer more. */
    for (size_t index = check->study->variant_count; index-- > 0 && wall_seconds() < deadline;) {
        if (!check->study->variants[index].only_threads) {
            ask_for_opinions(check, &check->study->variants[index], wall_seconds() + moment);
        }
    }
}

/* A variant that only adds threads is no independent witness to its base, nor the base to it. */
static bool is_independent(const gb_variant *a, const gb_variant *b) {
    return !same_text(a->only_threads ? a->builds_on : a->name,
                      b->only_threads ? b->builds_on : b->name);
}

double cross_checked_share(const CrossCheck *check, const gb_variant *variant) {
    double answered = 0, shared = 0;
    for (size_t input = 0; input < check->input_count; input++) {
        bool has_witness = check->confirmed_elsewhere[input];
        FOR_VARIANTS(other, check->study) {
            has_witness |= *confirmed_by(check, input, other) && is_independent(variant, other);
        }
        answered += *confirmed_by(check, input, variant);
        shared += *confirmed_by(check, input, variant) && has_witness;
    }
    return shared / answered;
}

static json_t *digest_text(uint64_t digest) {
    return json_text(arena_printf("%llx", (unsigned long long)digest));
}

json_t *describe_answers(const CrossCheck *check, size_t most) {
    const gb_study *const study = check->study;
    json_t *const digests = checked(json_array());
    uint64_t all = 0;
    bool knows_all = true;
    for (size_t index = 0; index < check->input_count; index++) {
        const void *const input = check->pool->inputs[index];
        const void *const output = check->expected.outputs + check->pool->offsets[index];
        const bool is_known = check->expected.known[index];
        const uint64_t digest = !is_known ? 0
                                : study->output_digest
                                    ? study->output_digest(input, output)
                                    : digest_bytes(0, output, output_size(study, input));
        all = digest_bytes(all, &digest, sizeof digest);
        knows_all &= is_known;
        if (index < most) {
            json_push(digests, is_known ? digest_text(digest) : json_null());
        }
    }
    return checked(json_pack("{sb so sI so}", "exact", has_exact_outputs(study), "digests", digests,
                             "inputs", (json_int_t)check->input_count, "all",
                             knows_all ? digest_text(all) : json_null()));
}

CrossCheck cross_check_open(const Pool *pool, const gb_case *of, double budget) {
    const size_t variants = pool->study->variant_count, bytes = pool->offsets[pool->count];
    return (CrossCheck){
        pool->study,
        of,
        pool,
        pool->count,
        bytes,
        budget,
        .expected = {checked(share_memory(bytes)), checked(share_memory(pool->count))},
        .confirmed = arena_calloc(pool->count * variants, sizeof(bool)),
        .confirmed_elsewhere = arena_calloc(pool->count, sizeof(bool)),
        .fast_enough = arena_calloc(variants, sizeof(bool)),
        .faults = arena_calloc(variants, sizeof(Fault))};
}

void cross_check_close(CrossCheck *check) {
    unshare_memory(check->expected.outputs, check->output_bytes);
    unshare_memory(check->expected.known, check->input_count);
}
