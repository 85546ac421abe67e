/* Starts a program with a file as its input, which Debian's hyperfine cannot do itself. */
#include "bench/app/commands.h"
#include "bench/harness/base/options.h"

#include <errno.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const Option options[] = {
    {"weigh", NULL, "print its peak memory in bytes, in place of its output"}, {0}};

/* A child's peak starts at its parent's, so this small process has to be the parent. */
static Status weigh(pid_t child) {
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
        return weigh(child);
    }
    if (!freopen(arguments->operands[0], "r", stdin) ||
        (weighs && !freopen("/dev/null", "w", stdout))) {
        die(STATUS_FAILED, "%s: %s", arguments->operands[0], strerror(errno));
    }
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
