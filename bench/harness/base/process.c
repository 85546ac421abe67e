#include "bench/harness/base/process.h"

#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/base/system.h"
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t start_program(const char *const *argv, Launch launch) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    if (posix_spawn_file_actions_init(&actions) != 0 || posix_spawnattr_init(&attributes) != 0) {
        die(STATUS_FAILED, "out of memory");
    }
    const int streams[] = {launch.input, launch.output, launch.errors};
    sigset_t ignored_here;
    (void)sigemptyset(&ignored_here);
    (void)sigaddset(&ignored_here, SIGPIPE);
    int error = posix_spawnattr_setsigdefault(&attributes, &ignored_here) |
                posix_spawnattr_setflags(&attributes,
                                         (short)(POSIX_SPAWN_SETSIGDEF |
                                                 (launch.own_group ? POSIX_SPAWN_SETPGROUP : 0)));
    for (int stream = 0; stream < 3 && !error; stream++) {
        error = streams[stream]
                    ? posix_spawn_file_actions_adddup2(&actions, streams[stream], stream)
                    : 0;
    }
    if (!error && launch.folder) {
        error = posix_spawn_file_actions_addchdir_np(&actions, launch.folder);
    }
    pid_t child = -1;
    unpin();
    fflush(stdout);
    clear_progress();
    if (!error) {
        error = posix_spawnp(&child, argv[0], &actions, &attributes, (char *const *)argv, environ);
    }
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    errno = error;
    return error ? -1 : child;
}

int wait_for_program(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) {
            die(STATUS_FAILED, "cannot wait for a child process: %s", strerror(errno));
        }
    }
    return status;
}

pid_t start_tool(const char *const *argv, Launch launch, const char *package) {
    const pid_t child = start_program(argv, launch);
    if (child < 0) {
        say("cannot run %s: %s; install it (on Debian: apt-get install %s)", argv[0],
            strerror(errno), package);
    }
    return child;
}

bool run_tool(const char *const *argv, Launch launch, const char *package) {
    const pid_t child = start_tool(argv, launch, package);
    if (child < 0) {
        return false;
    }
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        stop_if_interrupted();
        (void)poll(NULL, 0, 10);
    }
    stop_if_interrupted();
    const bool succeeded = status == 0;
    if (!succeeded) {
        say("%s failed", argv[0]);
    }
    return succeeded;
}

char *tool_output(const char *const *argv, const char *package) {
    char *const path = scratch_path("output");
    const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (file < 0) {
        die(STATUS_FAILED, "cannot write '%s': %s", path, strerror(errno));
    }
    char *const text = run_tool(argv, (Launch){.output = file}, package) ? read_text(path) : NULL;
    (void)close(file);
    return text;
}

bool await_readable(int descriptor, double seconds) {
    struct pollfd watched = {descriptor, .events = POLLIN};
    const int milliseconds = (int)ceil(fmin(fmax(seconds, 0), 2e6) * 1000);
    return !interrupted() && poll(&watched, 1, milliseconds) > 0;
}
