/* Running programs to their end, within limits of time, memory and output. */
#include "bench/harness/base/process.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* A place for one running program. */
typedef struct {
    Process *process; /* NULL while it is free */
    pid_t child;
    int input;
    struct pollfd *pipes; /* from its output and its errors; -1 after the end */
    char *bytes[2];
    size_t lengths[2], capacities[2];
    double last_look;              /* at its usage, in its own `seconds` */
    double own_start, clock_start; /* of its limit */
    size_t output_at_start;
    bool trickles; /* its latest output came in a small piece */
} Slot;

static void occupy(Slot *slot, Process *process) {
    const int input = open(process->input ? process->input : "/dev/null", O_RDONLY | O_CLOEXEC);
    int streams[3] = {input};
    for (int32_t stream = 0; stream < 2; stream++) {
        int ends[2];
        if (input < 0 || pipe2(ends, O_CLOEXEC) != 0 || fcntl(ends[0], F_SETFL, O_NONBLOCK) != 0) {
            die(STATUS_FAILED, "cannot prepare a child process: %s", strerror(errno));
        }
        slot->pipes[stream] = (struct pollfd){ends[0], .events = POLLIN};
        streams[1 + stream] = ends[1];
    }
    *slot = (Slot){process, start_program(&process->words, streams, process->folder), input,
                   .pipes = slot->pipes};
    process->start_error = slot->child < 0 ? errno : 0;
    (void)close(streams[STDOUT_FILENO]);
    (void)close(streams[STDERR_FILENO]);
}

/* Reads what is there, and drops what does not fit. Returns whether more may follow at once. */
static bool drain(Slot *slot, int32_t stream) {
    enum { PIECE = 1 << 16 };
    char piece[PIECE];
    const ssize_t count = read(slot->pipes[stream].fd, piece, sizeof piece);
    size_t *const length = &slot->lengths[stream];
    if (stream == 1 && *length > 2 * PIECE) {
        memmove(slot->bytes[1], slot->bytes[1] + *length - PIECE, PIECE);
        *length = PIECE;
    }
    const size_t most =
        stream == 0 && slot->process->most_bytes ? slot->process->most_bytes : SIZE_MAX;
    const size_t kept = MIN((size_t)MAX(count, 0), most - *length);
    if (*length + kept >= slot->capacities[stream]) {
        slot->capacities[stream] = 2 * (*length + kept) + 1;
        slot->bytes[stream] = checked(realloc(slot->bytes[stream], slot->capacities[stream]));
    }
    *(char *)mempcpy(slot->bytes[stream] + *length, piece, kept) = '\0';
    *length += kept;
    slot->process->flooded |= *length == most;
    if (count == 0) {
        (void)close(slot->pipes[stream].fd);
        slot->pipes[stream].fd = -1;
    }
    return kept > 0;
}

static bool is_past_limits(Slot *slot) {
    const double interval = 0.02, abort_grace = 10;
    Process *const process = slot->process;
    if (process->seconds < slot->last_look + interval || !(process->limit > 0)) {
        return false;
    }
    const TreeUsage usage = tree_usage(slot->child);
    process->seconds_asleep +=
        usage.is_runnable ? 0 : fmin(process->seconds - slot->last_look, 3 * interval);
    slot->last_look = process->seconds;
    const double own_seconds = usage.cpu_seconds + process->seconds_asleep;
    if (process->limit_restarts && slot->lengths[0] > slot->output_at_start) {
        slot->output_at_start = slot->lengths[0];
        slot->own_start = own_seconds;
        slot->clock_start = process->seconds;
    }
    process->used_too_much_memory =
        process->most_memory > 0 && usage.resident_bytes > process->most_memory;
    const double excess = fmax(own_seconds - slot->own_start - process->limit,
                               process->seconds - slot->clock_start - 30 * process->limit - 60);
    if (excess > 0 && process->aborts_at_limit && !process->overran) {
        (void)kill(-slot->child, SIGABRT);
    }
    process->overran |= excess > 0;
    return process->used_too_much_memory || excess > (process->aborts_at_limit ? abort_grace : 0);
}

/* It is the process that must end, not its output, which a child of its own may hold open. */
static bool is_over(Slot *slot, double elapsed) {
    const double longest_wait = 0.5; /* seconds; any longer, and gridbench was suspended */
    Process *const process = slot->process;
    process->was_suspended |= elapsed > longest_wait;
    process->seconds += elapsed > longest_wait ? 0 : elapsed;
    const size_t length = slot->lengths[0];
    slot->trickles = drain(slot, 0) && length > 0 && slot->lengths[0] - length < 32768;
    (void)drain(slot, 1);
    siginfo_t ended = {0};
    return process->start_error ||
           (waitid(P_PID, (id_t)slot->child, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
            ended.si_pid) ||
           process->flooded || is_past_limits(slot);
}

static double seconds_in(struct timeval time) {
    return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

static void vacate(Slot *slot) {
    Process *const process = slot->process;
    if (!process->start_error) {
        struct rusage usage = {0};
        (void)kill(-slot->child, SIGKILL); /* its id is not free for reuse until it is reaped */
        (void)kill(slot->child, SIGKILL);
        process->status = reap_program(slot->child, &usage);
        process->cpu_seconds = seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime);
        process->used_too_much_memory |=
            process->most_memory > 0 && 1024 * (double)usage.ru_maxrss > process->most_memory;
    }
    process->read_input = lseek(slot->input, 0, SEEK_CUR) > 0;
    (void)close(slot->input);
    for (int32_t stream = 0; stream < 2; stream++) {
        /* A child that left its group may write for ever, but a pipe holds only so much. */
        for (int32_t pieces = 0; pieces < 32 && drain(slot, stream); pieces++) {
        }
        (void)close(slot->pipes[stream].fd);
        slot->pipes[stream].fd = -1;
    }
    process->output = (Capture){arena_adopt(slot->bytes[0], free), slot->lengths[0]};
    process->errors = (Capture){arena_adopt(slot->bytes[1], free), slot->lengths[1]};
    slot->process = NULL;
}

void run_programs(Process *processes, size_t count, const char *activity) {
    const size_t slot_count = MIN(count, (size_t)cpu_count());
    Slot *const slots = arena_calloc(slot_count, sizeof *slots);
    struct pollfd *const pipes = arena_calloc(2 * slot_count, sizeof *pipes);
    double last_look = wall_seconds();
    for (size_t started = 0, finished = 0; finished < count;) {
        bool is_ending = false; /* a program closes its output just before it can be reaped */
        bool trickles = false;
        for (Slot *slot = slots; slot < slots + slot_count; slot++) {
            if (!slot->process && started < count) {
                slot->pipes = pipes + 2 * (slot - slots);
                occupy(slot, &processes[started++]);
                if (activity) {
                    show_progress("%s, %zu of %zu", activity, started, count);
                }
            }
            is_ending |= slot->process && slot->pipes[0].fd < 0;
            trickles |= slot->process && slot->trickles;
        }
        if (trickles) { /* being woken for each small piece would cost both sides more than this nap
                         */
            (void)nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
        }
        (void)ppoll(pipes, 2 * slot_count,
                    &(struct timespec){.tv_nsec = is_ending ? 100000 : 10000000}, NULL);
        stop_if_interrupted();
        const double elapsed = wall_seconds() - last_look;
        last_look += elapsed;
        for (Slot *slot = slots; slot < slots + slot_count; slot++) {
            if (slot->process && is_over(slot, elapsed)) {
                vacate(slot);
                finished++;
            }
        }
    }
    end_children();
}
