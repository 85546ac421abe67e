/* Starting other programs, never through a shell. */
#pragma once

#include "bench/harness/base/names.h"

#include <sys/types.h>

typedef struct {
    int input, output, errors; /* descriptors for the child's standard streams; 0 to inherit */
    const char *folder;        /* NULL for the current one */
    bool own_group;            /* so that it can be killed along with its children */
} Launch;

/* `argv` ends with NULL. Returns -1, with errno set, if the program cannot be started. */
pid_t start_program(const char *const *argv, Launch launch);

/* The status as waitpid() gives it. */
int wait_for_program(pid_t child);

/* The same, but if the tool is missing, says which Debian package has it. */
pid_t start_tool(const char *const *argv, Launch launch, const char *package);

/* What a tool printed, or NULL after a message. */
char *tool_output(const char *const *argv, const char *package);

/* Runs a tool to its end, and returns whether it succeeded. If it is missing, says which Debian
 * package has it. An interrupt ends this program. */
bool run_tool(const char *const *argv, Launch launch, const char *package);

/* Waits until the descriptor is readable. False on a time-out or an interrupt. */
bool await_readable(int descriptor, double seconds);
