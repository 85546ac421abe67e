#include "bench/harness/measure/probe.h"

#include "bench/harness/base/clock.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/process.h"
#include "bench/harness/measure/team.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <math.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Memory that the child shares with its parent. */
typedef struct {
    Probe probe;
    _Alignas(64) char output[];
} Shared;

static double kilobytes_in(const char *path, const char *key) {
    char *const field = read_field(path, key);
    const double bytes = field ? 1024 * strtod(field, NULL) : NAN;
    free(field);
    return bytes;
}

static double dirty_bytes(void) {
    return kilobytes_in("/proc/self/smaps_rollup", "Private_Dirty");
}

static double high_water_bytes(void) {
    return kilobytes_in("/proc/self/status", "VmHWM");
}

/* A forked child owns exactly the pages that it has written. With malloc told to keep what is
 * freed, they are still there to count after the call. The kernel's coarser high-water mark covers
 * code that maps its own memory. */
static Probe call_and_weigh(Runner runner, void *input, void *output, int ready) {
    enum { HIGH_WATER_SLACK = 4 << 20 };
    (void)mallopt(M_MMAP_MAX, 0);
    (void)mallopt(M_TRIM_THRESHOLD, INT32_MAX);
    scrub_output(runner.study, input, output);
    if (runner.study->reset) {
        runner.study->reset(input); /* takes over the input's pages before they are counted */
    }
    (void)team_start(runner.threads);
    const double high_water = high_water_bytes(), dirty = dirty_bytes();
    (void)close(ready);
    const CallResult first = call_once(runner, input, output);
    Probe probe = {first.succeeded ? PROBE_FINISHED : PROBE_FAILED, .seconds = first.seconds};
    probe.peak_memory =
        fmax(dirty_bytes() - dirty, high_water_bytes() - high_water - HIGH_WATER_SLACK);
    probe.peak_memory = probe.peak_memory < 0 ? 0 : probe.peak_memory;
    /* A short first call is mostly page faults. */
    for (int32_t again = 0; again < 2 && first.succeeded && first.seconds < 0.005; again++) {
        probe.seconds = fmin(probe.seconds, call_once(runner, input, output).seconds);
    }
    return probe;
}

Probe probe_call(Runner runner, void *input, void *output, double limit) {
    const size_t size = output_size(runner.study, input);
    Shared *const shared = mmap(NULL, sizeof *shared + size, PROT_READ | PROT_WRITE,
                                MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int ready[2], alive[2]; /* the child closes one as its call starts, and one as it ends */
    if (shared == MAP_FAILED || pipe2(ready, O_CLOEXEC) != 0 || pipe2(alive, O_CLOEXEC) != 0) {
        die(STATUS_FAILED, "cannot prepare a child process: %s", strerror(errno));
    }
    shared->probe = (Probe){PROBE_CRASHED, .peak_memory = NAN};
    fflush(NULL);
    const pid_t child = fork();
    if (child < 0) {
        die(STATUS_FAILED, "cannot start a child process: %s", strerror(errno));
    }
    if (child == 0) {
        (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
        shared->probe = call_and_weigh(runner, input, shared->output, ready[1]);
        _exit(0);
    }
    (void)close(ready[1]);
    (void)close(alive[1]);
    const bool ended = await_readable(ready[0], INFINITY) && await_readable(alive[0], limit + 0.05);
    if (!ended) {
        (void)kill(child, SIGKILL);
    }
    const int status = wait_for_program(child);
    Probe probe = shared->probe;
    if (probe.end == PROBE_CRASHED) {
        probe.end = ended ? PROBE_CRASHED : PROBE_TOO_SLOW;
        probe.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    }
    if (output) {
        memcpy(output, shared->output, size);
    }
    (void)close(ready[0]);
    (void)close(alive[0]);
    (void)munmap(shared, sizeof *shared + size);
    return probe;
}

char *describe_failure(Probe probe) {
    if (probe.end == PROBE_FAILED) {
        return format_text("the call failed, perhaps out of memory");
    }
    return format_text("crashed: %s", probe.signal ? strsignal(probe.signal) : "it called exit");
}
