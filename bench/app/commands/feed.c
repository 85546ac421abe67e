/* Starts a program with a file as its input, which Debian's hyperfine cannot do itself. */
#include "bench/app/commands/commands.h"
#include "bench/app/submissions/sandbox/confine.h"
#include "bench/harness/base/system.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static const Option options[] = {
    {"peak-memory", NULL, "print its peak memory in bytes, in place of its output"},
    {"supervise", NULL, "stay as its parent, and adopt its orphans"},
    {"limit", "SECONDS", "of CPU time, after which it gets SIGPROF; or SIGALRM, far later"},
    {0}};

/* A child's peak memory starts at its parent's, so this small process has to be the parent. A child
 * that signals its parent then reaches only this process, too. */
static Status await_child(pid_t child, bool prints_memory) {
    struct rusage usage;
    int status = 0;
    (void)signal(SIGABRT, SIG_IGN); /* which the whole group gets at a time-out */
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    if (child < 0 || wait4(child, &status, 0, &usage) != child) {
        return STATUS_FAILED;
    }
    if (WIFSIGNALED(status)) {
        (void)signal(WTERMSIG(status), SIG_DFL);
        (void)raise(WTERMSIG(status));
    } else if (prints_memory && status == 0) {
        printf("%ld\n", usage.ru_maxrss * 1024);
    }
    return WIFEXITED(status) ? (Status)WEXITSTATUS(status) : STATUS_FAILED;
}

/* It outlives the exec. */
static void set_timer(__itimer_which_t kind, double seconds) {
    const int64_t microseconds = (int64_t)(1e6 * seconds);
    (void)setitimer(
        kind, &(struct itimerval){.it_value = {microseconds / 1000000, microseconds % 1000000}},
        NULL);
}

static Status feed(const Arguments *arguments) {
    const bool prints_memory = option_switch(arguments, "peak-memory");
    if (prints_memory || option_switch(arguments, "supervise")) {
        adopt_orphans();
        const pid_t child = fork();
        if (child != 0) {
            const Status status = await_child(child, prints_memory);
            _exit(fflush(stdout) == 0 ? (int)status
                                      : STATUS_FAILED); /* a sanitizer's exit is slow */
        }
    }
    const char *const input = arguments->operands[0];
    if ((!same_text(input, "-") && !freopen(input, "r", stdin)) ||
        (prints_memory && !freopen("/dev/null", "w", stdout))) {
        die(STATUS_FAILED, "%s: %s", input, strerror(errno));
    }
    const Confinement confinement = read_confinement(arguments);
    if (confinement.folder) {
        confine(&confinement);
    }
    if (option_switch(arguments, "supervise")) {
        /* Older sanitizers fail at random where addresses are very random. */
        (void)personality(ADDR_NO_RANDOMIZE);
    }
    const double limit = option_number(arguments, "limit", 0, 0, 1e7);
    if (limit > 0) {
        set_timer(ITIMER_PROF, limit);
        set_timer(ITIMER_REAL, 10 * limit + 10);
    }
    execvp(arguments->operands[1], arguments->operands + 1);
    die(STATUS_FAILED, "cannot run '%s': %s", arguments->operands[1], strerror(errno));
}

const Command feed_command = {
    .name = "feed",
    .operands = "FILE -- COMMAND...",
    .least_operands = 2,
    .most_operands = ANY_NUMBER,
    .options = {options, confinement_options},
    .main = feed,
};
