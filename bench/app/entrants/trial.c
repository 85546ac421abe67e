#include "bench/app/entrants/trial.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/process.h"
#include "bench/harness/base/system.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>

#include <sys/param.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KEPT_BYTES = 1 << 16 }; /* more on standard output is a flood */

const char *verdict_name(Verdict verdict) {
    return (const char *[]){"accepted", "wrong answer",      "crash",
                            "time-out", "unreadable output", "over the budget"}[verdict];
}

/* Judges let the stack use all of the memory limit, which is seldom more than this. */
double raise_stack_limit(void) {
    const rlim_t wanted = 1 << 30;
    struct rlimit limit = {0};
    (void)getrlimit(RLIMIT_STACK, &limit);
    const struct rlimit raised = {MAX(limit.rlim_cur, MIN(wanted, limit.rlim_max)), limit.rlim_max};
    return (double)(setrlimit(RLIMIT_STACK, &raised) == 0 ? raised : limit).rlim_cur;
}

typedef struct {
    int descriptor; /* -1 after its end */
    size_t length;
    char bytes[KEPT_BYTES + 1];
} Capture;

/* Reads what is there, and drops what does not fit. Returns whether there was any. */
static bool drain(Capture *capture) {
    char spill[KEPT_BYTES];
    const size_t room = KEPT_BYTES - capture->length;
    const ssize_t count = capture->descriptor < 0 ? -1
                          : room ? read(capture->descriptor, capture->bytes + capture->length, room)
                                 : read(capture->descriptor, spill, sizeof spill);
    capture->length += count > 0 && room ? (size_t)count : 0;
    if (count == 0) {
        (void)close(capture->descriptor);
        capture->descriptor = -1;
    }
    return count > 0 && room;
}

static pid_t launch(const char *const *command, const char *input_path, Capture captures[2]) {
    const int input = open(input_path, O_RDONLY | O_CLOEXEC);
    int output[2], errors[2];
    if (input < 0 || pipe2(output, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0 ||
        fcntl(output[0], F_SETFL, O_NONBLOCK) != 0 || fcntl(errors[0], F_SETFL, O_NONBLOCK) != 0) {
        die(STATUS_FAILED, "cannot prepare a child process: %s", strerror(errno));
    }

    const pid_t child =
        start_program(command, (Launch){input, output[1], errors[1], .own_group = true});
    if (child < 0) {
        die(STATUS_BAD_USAGE, "cannot run '%s': %s", command[0], strerror(errno));
    }
    (void)close(input);
    (void)close(output[1]);
    (void)close(errors[1]);
    captures[0].descriptor = output[0];
    captures[1].descriptor = errors[0];
    return child;
}

/* Waits for the process, not its output, which a child of its own may hold open. False if it had
 * to be stopped. */
static bool await_exit(pid_t child, Capture captures[2], double timeout) {
    const double deadline = wall_seconds() + timeout;
    while (wall_seconds() < deadline && captures[0].length < KEPT_BYTES && !interrupted()) {
        siginfo_t ended = {0};
        if (waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid) {
            return true;
        }
        struct pollfd watched[] = {{captures[0].descriptor, .events = POLLIN},
                                   {captures[1].descriptor, .events = POLLIN}};
        const struct timespec pause = {.tv_nsec = captures[0].descriptor < 0 ? 100000 : 2000000};
        (void)ppoll(watched, 2, &pause, NULL);
        (void)drain(&captures[0]);
        (void)drain(&captures[1]);
    }
    return false;
}

static void take_excerpt(Capture *capture, char excerpt[EXCERPT_SIZE]) {
    while (drain(capture)) {
    }
    if (capture->descriptor >= 0) {
        (void)close(capture->descriptor);
    }
    size_t length = capture->length < EXCERPT_SIZE ? capture->length : EXCERPT_SIZE - 1;
    while (length && isspace((uint8_t)capture->bytes[length - 1])) {
        length--;
    }
    for (size_t at = 0; at < length; at++) {
        const char byte = capture->bytes[at];
        excerpt[at] = (char)(isprint((uint8_t)byte) || byte == '\n' ? byte : '?');
    }
    excerpt[length] = '\0';
}

static Verdict read_answer(const Capture *output, int64_t expected, int64_t *answer) {
    char *end = NULL;
    errno = 0;
    *answer = strtoll(output->bytes, &end, 10);
    if (end == output->bytes ||
        end + strspn(end, " \t\r\n\v\f") != output->bytes + output->length) {
        return UNREADABLE;
    }
    return errno == 0 && *answer == expected ? ACCEPTED : WRONG_ANSWER;
}

Trial try_program(const char *const *command, const char *input_path, int64_t expected,
                  double timeout) {
    Capture *const captures = zeroed(2, sizeof *captures);
    const double start = wall_seconds();
    const pid_t child = launch(command, input_path, captures);
    const bool exited = await_exit(child, captures, timeout);
    (void)kill(-child, SIGKILL); /* its id is not free for reuse until it is reaped */
    (void)kill(child, SIGKILL);
    Trial trial = {.status = wait_for_program(child), .seconds = wall_seconds() - start};
    end_children();
    stop_if_interrupted();
    take_excerpt(&captures[0], trial.output);
    take_excerpt(&captures[1], trial.errors);
    if (captures[0].length == KEPT_BYTES) {
        trial.verdict = UNREADABLE;
    } else if (!exited || trial.status != 0) {
        trial.verdict = exited ? CRASHED : TIMED_OUT;
    } else {
        trial.verdict = read_answer(&captures[0], expected, &trial.answer);
    }
    free(captures);
    return trial;
}
