#include "bench/harness/base/files.h"
#include "bench/harness/base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <malloc.h>
#include <math.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

const char *own_program(void) {
    static char path[PATH_MAX];
    if (!*path && readlink("/proc/self/exe", path, sizeof path - 1) < 0) {
        die(STATUS_FAILED, "cannot find this program's own file: %s", strerror(errno));
    }
    return path;
}

double cpu_seconds_of(pid_t process) {
    clockid_t clock = 0;
    struct timespec used = {0};
    const bool is_known =
        clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &used) == 0;
    return is_known ? (double)used.tv_sec + 1e-9 * (double)used.tv_nsec : NAN;
}

/* The file starts with the pages that are mapped, and those that are resident. */
double resident_bytes_of(pid_t process) {
    const size_t mark = arena_mark();
    const char *const text = read_text(arena_printf("/proc/%d/statm", process));
    const double pages = text ? strtod(text + strcspn(text, " "), NULL) : NAN;
    arena_rewind(mark);
    return pages * (double)sysconf(_SC_PAGESIZE);
}

double childrens_cpu_seconds(void) {
    struct rusage usage = {0};
    (void)getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

int64_t times_slept(void) {
    struct rusage usage = {0};
    (void)getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_nvcsw;
}

int open_waiting_clock(pid_t thread) {
    char path[40];
    snprintf(path, sizeof path, "/proc/%d/schedstat", thread);
    return open(path, O_RDONLY | O_CLOEXEC);
}

/* The file holds the nanoseconds spent running, and then those spent waiting. */
double seconds_waited(int waiting_clock) {
    char text[80] = "", *rest = text;
    if (pread(waiting_clock, text, sizeof text - 1, 0) <= 0) {
        return 0;
    }
    (void)strtoull(text, &rest, 10);
    return 1e-9 * (double)strtoull(rest, NULL, 10);
}

/* The file holds the number of the system call and its arguments. The fourth is the time limit. */
bool waits_for_lock(pid_t process) {
    char *rest = read_text(arena_printf("/proc/%d/syscall", process));
    uint64_t fields[5] = {0};
    for (int32_t field = 0; rest && field < 5; field++) {
        fields[field] = strtoull(rest, &rest, 0);
    }
    return fields[0] == SYS_futex && fields[4] == 0;
}

void die_with_parent(void) {
    (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
}

enum { MOST_LISTED = 256 };

/* Children that this process was born with, such as the `tee` of "> >(tee log)". */
static pid_t inherited_children[MOST_LISTED];
static size_t inherited_count;

static size_t own_children(pid_t children[MOST_LISTED]) {
    return list_children("", getpid(), gettid(), children, MOST_LISTED);
}

void adopt_orphans(void) {
    static bool has_begun;
    inherited_count = has_begun ? inherited_count : own_children(inherited_children);
    has_begun = true;
    (void)prctl(PR_SET_CHILD_SUBREAPER, 1);
}

/* Safe in a signal handler. */
static bool end_child(pid_t child) {
    for (size_t index = 0; index < inherited_count; index++) {
        if (child == inherited_children[index]) {
            return false;
        }
    }
    const bool ended = kill(child, SIGKILL) == 0 && waitpid(child, NULL, 0) == child;
    remove_openmp_file(child);
    return ended;
}

void end_children(void) {
    for (bool found = true; found;) {
        pid_t children[MOST_LISTED];
        found = false;
        for (size_t left = own_children(children); left > 0; left--) {
            found |= end_child(children[left - 1]);
        }
    }
}

static double kilobytes_in(const char *path, const char *key) {
    char *const field = read_field(path, key);
    return field ? 1024 * strtod(field, NULL) : NAN;
}

static MemoryMark memory_now(void) {
    const double high_water = kilobytes_in("/proc/self/status", "VmHWM");
    return (MemoryMark){kilobytes_in("/proc/self/smaps_rollup", "Private_Dirty"), high_water};
}

/* A forked child owns exactly the pages that it has written. With malloc told to keep what is
 * freed, they are still there to count afterwards. */
MemoryMark start_counting_memory(void) {
    (void)malloc_trim(0); /* sorts the parent's free blocks now, which writes to their pages */
    (void)mallopt(M_MMAP_MAX, 0);
    (void)mallopt(M_TRIM_THRESHOLD, INT32_MAX);
    return memory_now();
}

/* The kernel's coarser high-water mark covers code that maps its own memory. */
double memory_since(MemoryMark mark) {
    const double high_water_slack = 4 << 20;
    const MemoryMark now = memory_now();
    const double bytes =
        fmax(now.dirty - mark.dirty, now.high_water - mark.high_water - high_water_slack);
    return bytes < 0 ? 0 : bytes;
}
