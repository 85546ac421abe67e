#include "bench/harness/measure/team.h"

#include <omp.h>
#include <sched.h>

static cpu_set_t allowed;
static bool is_pinned, has_workers, uses_first_cpu;

int32_t cpu_count(void) {
    static int32_t count; /* asked once, since pinning changes the answer */
    count = count ? count : omp_get_num_procs();
    return count;
}

void team_use_first_cpu(void) {
    uses_first_cpu = true;
}

/* Pins this thread to the allowed CPU that comes `steps` after `home`. */
static void pin(size_t home, int32_t steps) {
    size_t cpu = home;
    while (!CPU_ISSET(cpu, &allowed) || steps-- > 0) {
        cpu = (cpu + 1) % CPU_SETSIZE;
    }
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(cpu, &only);
    (void)sched_setaffinity(0, sizeof only, &only); /* an unpinned sample is still valid */
}

int32_t team_start(int32_t threads) {
    const int current = sched_getcpu();
    const size_t home = uses_first_cpu || current < 0 ? 0 : (size_t)current;
    is_pinned = threads <= cpu_count() && omp_get_proc_bind() == omp_proc_bind_false &&
                sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    omp_set_num_threads(threads);
    if (threads == 1) {
        if (is_pinned) {
            pin(home, 0);
        }
        return 1;
    }
    has_workers = true;
    int32_t obtained = 0;
#pragma omp parallel num_threads(threads) reduction(+ : obtained)
    {
        obtained++;
        /* The first thread stays free, or a variant's own threads would inherit its one CPU. */
        if (is_pinned && omp_get_thread_num() > 0) {
            pin(home, omp_get_thread_num());
        }
    }
    return obtained;
}

void team_park(void) {
    if (has_workers) {
        (void)omp_pause_resource_all(omp_pause_soft);
    }
    if (is_pinned) {
        (void)sched_setaffinity(0, sizeof allowed, &allowed);
    }
    has_workers = is_pinned = false;
}
