/* Starts a program with a file as its input, which Debian's hyperfine cannot do itself. */
#include "bench/app/commands/commands.h"
#include "bench/harness/base/options.h"

#include <errno.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static const Option options[] = {
    {"weigh", NULL, "print its peak memory in bytes, in place of its output"},
    {"limit", "SECONDS", "after which it gets SIGALRM"},
    {0}};

/* A child's peak starts at its parent's, so this small process has to be the parent. */
static Status print_peak_memory(pid_t child) {
    struct rusage usage;
    int status = 0;
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
        return STATUS_FAILED;
    }
    printf("%ld\n", usage.ru_maxrss * 1024);
    return STATUS_OK;
}

static Status feed(const Arguments *arguments) {
    const bool weighs = option_switch(arguments, "weigh");
    const pid_t child = weighs ? fork() : 0;
    if (child != 0) {
        return print_peak_memory(child);
    }
    if (!freopen(arguments->operands[0], "r", stdin) ||
        (weighs && !freopen("/dev/null", "w", stdout))) {
        die(STATUS_FAILED, "%s: %s", arguments->operands[0], strerror(errno));
    }
    const int64_t microseconds = (int64_t)(1e6 * option_number(arguments, "limit", 0, 0, 1e7));
    const struct itimerval timer = {.it_value = {microseconds / 1000000, microseconds % 1000000}};
    (void)setitimer(ITIMER_REAL, &timer, NULL); /* it outlives the exec */
    execvp(arguments->operands[1], arguments->operands + 1);
    die(STATUS_FAILED, "cannot run '%s': %s", arguments->operands[1], strerror(errno));
}

const Command feed_command = {
    .name = "feed",
    .operands = "FILE -- COMMAND...",
    .least_operands = 2,
    .most_operands = ANY_NUMBER,
    .options = {options},
    .main = feed,
};
