#include "bench/harness/base/process.h"

#include <errno.h>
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
    int error = launch.own_group ? posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP) : 0;
    for (int stream = 0; stream < 3 && !error; stream++) {
        error = streams[stream]
                    ? posix_spawn_file_actions_adddup2(&actions, streams[stream], stream)
                    : 0;
    }
    if (!error && launch.folder) {
        error = posix_spawn_file_actions_addchdir_np(&actions, launch.folder);
    }
    pid_t child = -1;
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

bool run_tool(const char *const *argv, Launch launch, const char *package) {
    const pid_t child = start_program(argv, launch);
    if (child < 0) {
        say("cannot run %s: %s; install it (on Debian: apt-get install %s)", argv[0],
            strerror(errno), package);
        return false;
    }
    const bool succeeded = wait_for_program(child) == 0;
    if (!succeeded && !interrupted()) {
        say("%s failed", argv[0]);
    }
    return succeeded;
}

bool await_readable(int descriptor, double seconds) {
    struct pollfd watched = {descriptor, .events = POLLIN};
    const int milliseconds = (int)ceil(fmin(fmax(seconds, 0), 2e6) * 1000);
    return !interrupted() && poll(&watched, 1, milliseconds) > 0;
}
