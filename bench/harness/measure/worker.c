#include "bench/harness/measure/worker.h"

#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/process.h"
#include "bench/harness/measure/limits.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <unistd.h>

/* In the worker */

static Agreement compare_output(const Pool *pool, const Expected *expected, size_t input) {
    const void *const actual = pool->outputs + pool->offsets[input];
    if (!expected->known[input]) {
        return outputs_agree(pool->study, pool->inputs[input], actual, actual) ? OUTPUT_NEW
                                                                               : OUTPUT_INVALID;
    }
    const void *const wanted = expected->outputs + pool->offsets[input];
    return outputs_agree(pool->study, pool->inputs[input], wanted, actual) ? OUTPUT_AGREES
                                                                           : OUTPUT_DIFFERS;
}

static Reply answer(Sampler *sampler, const Expected *expected, Request request,
                    WorkerMemory *memory) {
    const Pool *const pool = sampler->pool;
    const size_t used = MIN((size_t)request.calls, pool->count);
    for (size_t step = 0; step < used; step++) { /* so that an old answer cannot pass for new */
        const size_t input = (request.first + step) % pool->count;
        memset(sampler->outputs[input], 0xFE, output_size(pool->study, pool->inputs[input]));
    }
    ready_team(sampler);
    const MemoryMark mark = request.counts_memory ? start_counting_memory() : (MemoryMark){0};
    Reply reply = {0};
    memory->in_call = true;
    const bool succeeded = take_sample(sampler, request.calls, request.first, &reply.sample);
    memory->in_call = false;
    if (request.measures_clock && !(reply.sample.counts[CYCLES] > 0)) {
        reply.sample.counts[CYCLES] = reply.sample.seconds * measure_clock();
    }
    reply.ending = succeeded ? FINISHED : FAILED_CALL;
    reply.peak_memory = request.counts_memory ? memory_since(mark) : NAN;
    for (size_t step = 0; succeeded && step < used; step++) {
        const size_t input = (request.first + step) % pool->count;
        const Agreement agreement = compare_output(pool, expected, input);
        memory->agreements[input] = (uint8_t)agreement;
        if ((request.checks_inputs || agreement != OUTPUT_AGREES) &&
            input_digest(pool->study, pool->inputs[input]) != pool->digests[input]) {
            reply.ending = WROTE_INPUT;
        }
    }
    return reply;
}

/* The supervisor's exit handlers, which remove its files, must not run here. */
static void exit_at_once(int status, void *unused) {
    (void)unused;
    _exit(status);
}

static _Noreturn void serve(const Worker *worker, const Pool *pool, const Expected *expected,
                            int32_t home_cpu) {
    die_with_parent();
    release_interrupts();
    on_fatal_error(NULL);
    if (on_exit(exit_at_once, NULL) != 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0 ||
        mprotect(expected->outputs, pool->offsets[pool->count], PROT_READ) != 0) {
        die(STATUS_FAILED, "cannot prepare a worker process: %s", strerror(errno));
    }
    Sampler sampler = sampler_open(pool, worker->runner, home_cpu);
    for (size_t input = 0; pool->study->reset && input < pool->count; input++) {
        pool->study->reset(pool->inputs[input]); /* copies its pages now, not under the clock */
    }
    for (Request request; recv(worker->socket, &request, sizeof request, 0) == sizeof request;) {
        const Reply reply = answer(&sampler, expected, request, worker->memory);
        fflush(stdout);
        (void)send(worker->socket, &reply, sizeof reply, MSG_NOSIGNAL);
    }
    _exit(0);
}

/* In the supervisor */

Worker worker_start(const Pool *pool, const Expected *expected, Runner runner, int32_t home_cpu) {
    Worker worker = {runner, .memory = checked(share_memory(sizeof(WorkerMemory) + pool->count)),
                     .input_count = pool->count};
    int ends[2];
    fflush(NULL);
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0 ||
        (worker.process = fork()) < 0) {
        die(STATUS_FAILED, "cannot start a worker process: %s", strerror(errno));
    }
    worker.socket = ends[worker.process == 0];
    (void)close(ends[worker.process != 0]);
    if (worker.process == 0) {
        serve(&worker, pool, expected, home_cpu);
    }
    return worker;
}

/* Counts the ticks that find the worker in its calls, and not the clock, so that neither checking
 * the outputs nor Ctrl-Z uses up the limit. */
static bool await_reply(const Worker *worker, double limit) {
    const double tick = fmin(fmax(limit / 8, 0.004), 0.1), patience = 60;
    for (double in_calls = 0, elsewhere = 0; !await_readable(worker->socket, tick);) {
        *(worker->memory->in_call ? &in_calls : &elsewhere) += tick;
        if (interrupted() || in_calls > limit + tick || elsewhere > limit + patience) {
            return false;
        }
    }
    return true;
}

/* Returns its status. A process that has begun to exit keeps the status that it chose. */
static int reap(Worker *worker) {
    (void)kill(worker->process, SIGKILL);
    const int status = wait_for_program(worker->process);
    (void)close(worker->socket);
    worker->process = 0;
    return status;
}

Reply worker_request(Worker *worker, Request request) {
    Reply reply = {.ending = OVERRAN};
    if (!worker->process) {
        return reply;
    }
    (void)send(worker->socket, &request, sizeof request, MSG_NOSIGNAL);
    (void)kill(worker->process, SIGCONT);
    if (!await_reply(worker, request.limit)) {
        (void)reap(worker);
    } else if (recv(worker->socket, &reply, sizeof reply, 0) != sizeof reply) {
        reply = (Reply){DIED, .status = reap(worker)};
    } else {
        (void)kill(worker->process, SIGSTOP);
    }
    return reply;
}

void worker_end(Worker *worker) {
    if (worker->process) {
        (void)reap(worker);
    }
    unshare_memory(worker->memory, sizeof(WorkerMemory) + worker->input_count);
    worker->memory = NULL;
}
