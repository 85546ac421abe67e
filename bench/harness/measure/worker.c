#include "bench/harness/measure/worker.h"

#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/process.h"
#include "bench/harness/measure/quiet/lookout.h"
#include "bench/harness/measure/quiet/probe.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <omp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <unistd.h>

static double (*prepare_worker)(Runner runner, const Pool *pool);

void on_worker_start(double (*prepare)(Runner runner, const Pool *pool)) {
    prepare_worker = prepare;
}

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

/* The probe's additions are the same work in every build. If they take longer in one run than in
 * another, the machine was slower. */
static double measure_yardstick(void) {
    const double first = read_probe().additions;
    return fmin(first, read_probe().additions);
}

static Reply answer(Sampler *sampler, const Expected *expected, Request request,
                    WorkerMemory *memory) {
    const Pool *const pool = sampler->pool;
    const Slice slice = request.slice;
    const size_t start = start_of_slice(&slice, pool->count);
    /* An old answer must not pass for a new one. */
    for (size_t step = 0; step < MIN((size_t)(slice.lead_in + slice.calls), pool->count); step++) {
        const size_t input = (start + step) % pool->count;
        memset(sampler->outputs[input], 0xFE, output_size(pool->study, pool->inputs[input]));
    }
    if (slice.patience > 0) {
        pin_to_cpu(current_outlook().quiet_cpu);
    } else {
        ready_team(&sampler->team);
    }
    const MemoryMark mark = request.counts_memory ? start_counting_memory() : (MemoryMark){0};
    memory->in_call = true;
    Reply reply = {.times = take_slice(sampler, slice)};
    memory->in_call = false;
    Sample *const sample = &reply.times.sample;
    sample->yardstick_seconds = measure_yardstick();
    if (request.measures_clock && !(sample->counts[CYCLES] > 0)) {
        sample->counts[CYCLES] = sample->seconds * measure_clock();
    }
    reply.status = reply.times.has_failed ? FAILED_CALL : FINISHED;
    reply.peak_memory = request.counts_memory ? memory_since(mark) : NAN;
    const size_t used = MIN((size_t)(slice.lead_in + reply.times.calls), pool->count);
    for (size_t step = 0; !reply.times.has_failed && step < used; step++) {
        const size_t input = (start + step) % pool->count;
        const Agreement agreement = compare_output(pool, expected, input);
        memory->agreements[input] = (uint8_t)agreement;
        if ((request.checks_inputs || agreement != OUTPUT_AGREES) &&
            input_digest(pool->study, pool->inputs[input]) != pool->digests[input]) {
            reply.status = WROTE_INPUT;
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
    /* In a group of its own, a stopped worker cannot bring SIGHUP on a run whose shell has gone. */
    (void)setpgid(0, 0);
    (void)signal(SIGTTOU, SIG_IGN);
    die_with_parent();
    release_interrupts();
    on_fatal_error(NULL);
    if (on_exit(exit_at_once, NULL) != 0 ||
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) < 0 ||
        dup2(STDERR_FILENO, STDOUT_FILENO) < 0 ||
        mprotect(expected->outputs, pool->offsets[pool->count], PROT_READ) != 0) {
        die(STATUS_FAILED, "cannot prepare a worker process: %s", strerror(errno));
    }
    claim_cpus(worker->runner.threads, home_cpu); /* before a library can start threads */
    const double most_memory = prepare_worker ? prepare_worker(worker->runner, pool) : 0;
    Sampler sampler = sampler_open(pool, worker->runner, home_cpu);
    for (size_t input = 0; input < pool->count; input++) {
        tidy_input(&sampler, input); /* copies its pages now, not under the clock */
    }
    if (most_memory > 0) { /* beside its own outputs and the expected ones */
        worker->memory->most_resident =
            resident_bytes_of(getpid()) + 2 * (double)pool->offsets[pool->count] + most_memory;
    }
    for (Request request; recv(worker->socket, &request, sizeof request, 0) == sizeof request;) {
        const Reply reply = answer(&sampler, expected, request, worker->memory);
        fflush(stdout);
        (void)send(worker->socket, &reply, sizeof reply, MSG_NOSIGNAL);
    }
    (void)omp_pause_resource_all(omp_pause_hard); /* ends the team, and removes its files */
    _exit(0);
}

/* In the supervisor */

Worker worker_start(const Pool *pool, const Expected *expected, Runner runner, int32_t home_cpu) {
    Worker worker = {runner, .memory = checked(share_memory(sizeof(WorkerMemory) + pool->count)),
                     .input_count = pool->count};
    int ends[2];
    fflush(NULL);
    (void)omp_pause_resource_all(
        omp_pause_soft); /* a study's own team would not survive the fork */
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0 ||
        (worker.process = fork()) < 0) {
        die(STATUS_FAILED, "cannot start a worker process: %s", strerror(errno));
    }
    worker.socket = ends[worker.process == 0];
    (void)close(ends[worker.process != 0]);
    if (worker.process == 0) {
        serve(&worker, pool, expected, home_cpu);
    }
    (void)setpgid(worker.process, 0); /* whichever of the two comes first */
    worker.waiting_clock = open_waiting_clock(worker.process);
    return worker;
}

static bool has_too_much_memory(const Worker *worker) {
    return worker->memory->most_resident > 0 &&
           resident_bytes_of(worker->process) > worker->memory->most_resident;
}

/* Counts the ticks that find the worker in its calls, and not the clock, so that neither checking
 * the outputs nor Ctrl-Z uses up the limit. Nor does waiting for a CPU that other tasks hold. A
 * worker that is blocked is given time to show whether it is deadlocked. */
static WorkerStatus await_reply(const Worker *worker, double limit) {
    const double tick = fmin(fmax(limit / 8, 0.004), 0.1), timeout = 60, longest_stall = 2;
    double in_calls = 0, elsewhere = 0, stalled = 0, used = NAN;
    const double waited_before = seconds_waited(worker->waiting_clock),
                 used_before = cpu_seconds_of(worker->process);
    while (!await_readable(worker->socket, tick)) {
        *(worker->memory->in_call ? &in_calls : &elsewhere) += tick;
        const double waited = seconds_waited(worker->waiting_clock) - waited_before;
        const double running =
            (cpu_seconds_of(worker->process) - used_before) / worker->runner.threads;
        /* A wait is only counted once it is over, so a late worker must also have run or slept. */
        const bool has_overrun = in_calls > limit + tick &&
                                 (running > limit || (in_calls - waited > limit + tick &&
                                                      !tree_usage(worker->process).is_runnable));
        const bool is_late =
            has_overrun || elsewhere > limit + timeout || in_calls > 30 * limit + timeout;
        if (is_late || in_calls + elsewhere > 1) {
            const double before = used;
            used = cpu_seconds_of(worker->process);
            stalled = !(used > before) && waits_for_lock(worker->process) ? stalled + tick : 0;
        }
        if (has_too_much_memory(worker)) {
            return TOO_MUCH_MEMORY;
        }
        if (stalled > longest_stall) {
            return DEADLOCKED;
        }
        if (interrupted() || (is_late && stalled == 0)) {
            return OVERRAN;
        }
    }
    return has_too_much_memory(worker) ? TOO_MUCH_MEMORY : FINISHED;
}

/* Returns its status. A process that has begun to exit keeps the status that it chose. */
static int reap(Worker *worker) {
    (void)kill(-worker->process, SIGKILL); /* with whatever it started */
    (void)kill(worker->process, SIGKILL);
    const int status = wait_for_program(worker->process);
    (void)close(worker->socket);
    (void)close(worker->waiting_clock);
    worker->process = 0;
    return status;
}

Reply worker_request(Worker *worker, Request request) {
    Reply reply = {.status = OVERRAN};
    if (!worker->process) {
        return reply;
    }
    (void)send(worker->socket, &request, sizeof request, MSG_NOSIGNAL);
    (void)kill(-worker->process, SIGCONT);
    reply.status = await_reply(worker, request.limit + request.slice.patience);
    if (reply.status != FINISHED) {
        (void)reap(worker);
    } else if (recv(worker->socket, &reply, sizeof reply, 0) != sizeof reply) {
        reply = (Reply){DIED, .wait_status = reap(worker)};
    } else {
        (void)kill(-worker->process, SIGSTOP);
    }
    return reply;
}

void worker_end(Worker *worker) {
    if (worker->process) {
        const double grace =
            0.05; /* seconds for it to see that no request will come, and to leave */
        (void)shutdown(worker->socket, SHUT_WR);
        (void)kill(-worker->process, SIGCONT);
        (void)await_readable(worker->socket, grace);
        (void)reap(worker);
    }
    unshare_memory(worker->memory, sizeof(WorkerMemory) + worker->input_count);
    worker->memory = NULL;
}
