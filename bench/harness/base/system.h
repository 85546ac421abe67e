/* Everything that is particular to Linux. The functions that take a `root` read /proc and /sys
 * below it, so that tests can describe other machines; it is "" for this one. */
#pragma once

#include "bench/harness/base/names.h"

#include <sys/types.h>

/* CPUs */

/* The CPUs that this process may use, one of each core before any second one. */
typedef struct {
    int32_t *ids;
    int32_t count;
} CpuList;

const CpuList *allowed_cpus(void);
void order_by_core(const char *root, CpuList *cpus);

/* How many CPUs the control group's quota is worth, rounded up, or INT32_MAX. */
int32_t cpu_quota(const char *root);

/* How many threads can run at once: the allowed CPUs, or the quota if that is less. */
int32_t cpu_count(void);

/* CPUs are named by their place in allowed_cpus(). Each of these acts on the calling thread. */
int32_t current_cpu(void);
void use_cpus(int32_t first, int32_t count); /* or as many of those as there are */
void pin_to_cpu(int32_t place);
void unpin(void); /* also undoes OMP_PROC_BIND, which children would inherit */

/* From now on this process, and what it starts, has only its present CPU. */
void keep_one_cpu(void);

/* The machine */

typedef struct {
    char type[16];
    int32_t level;
    int64_t bytes, ways;
} Cache;

enum { MOST_CACHES = 8 };

int32_t list_caches(const char *root, Cache caches[MOST_CACHES]);

/* A field of /proc/cpuinfo is NULL where there is none. */
char *cpu_model(const char *root);
char *cpu_field(const char *root, const char *key);

bool frequency_scales(void);

/* How many other tasks are running. */
int64_t busy_tasks(void);
/* The same at this very moment. */
int64_t other_running_tasks(void);
/* Whether they want every CPU that the machine has. */
bool is_machine_saturated(void);

/* Processes */

const char *own_program(void);

/* The compiler's flags, if it left them in this program; else NULL. */
char *recorded_flags(void);

double cpu_seconds_of(pid_t process);
double resident_bytes_of(pid_t process); /* or NAN */
double childrens_cpu_seconds(void);      /* of those that have ended */
/* How often this thread has given up its CPU of its own accord. */
int64_t times_slept(void);
/* Linux counts the seconds for which each thread was ready to run, and had to wait for a CPU. The
 * first function gives a descriptor for the second, which gives 0 where the kernel does not count.
 */
int open_waiting_clock(pid_t thread);
double seconds_waited(int waiting_clock);
/* Whether its main thread waits for a lock or another thread, with no time limit. */
bool waits_for_lock(pid_t process);

/* Stores up to `most` children of one thread, and returns how many. Safe in a signal handler. */
size_t list_children(const char *root, pid_t process, pid_t thread, pid_t *children, size_t most);

/* A process and all its descendants, at this moment. */
typedef struct {
    double cpu_seconds, resident_bytes;
    bool is_runnable; /* some thread runs, or waits for a CPU */
} TreeUsage;
TreeUsage tree_usage(pid_t root);
void die_with_parent(void);
/* Returns in a new process, which takes this one's place. Whenever either of the two ends, even by
 * SIGKILL, a third kills all that the new one has started, and removes the temporary files. */
void start_janitor(void);

/* From now on, this process inherits each descendant whose parent dies. */
void adopt_orphans(void);

/* Kills every child that has come since, and so every orphan. */
void end_children(void);

/* The bytes that a freshly forked process writes between the two calls, or NAN. */
typedef struct {
    double dirty, high_water;
} MemoryMark;

MemoryMark start_counting_memory(void);
double memory_since(MemoryMark mark);

/* Landlock, by which a process gives up rights for good, for itself and all that it starts */

/* The kernel's version of it, or 0. */
int32_t landlock_version(void);
/* As far as the kernel can, allows only reading below some paths and anything below others, and no
 * TCP and no signals to other processes. Paths that do not exist are left out. False, with errno
 * set, if the kernel has Landlock but refuses. */
bool landlock_restrict(const Names *readable, const Names *writable);

/* Hardware counters, for this process and the threads that it starts later */

typedef enum { CYCLES, INSTRUCTIONS, BRANCHES, BRANCH_MISSES, CACHE_MISSES, COUNTER_COUNT } Counter;

typedef struct {
    int descriptors[COUNTER_COUNT]; /* -1 where the kernel refuses */
} Counters;

typedef struct {
    uint64_t count, enabled, running;
} CounterReading;

/* Returns 0 if any counter opened, and otherwise the reason as an errno. */
int counters_open(Counters *counters);
bool has_counters(void);
void counters_close(Counters *counters);
void counters_read(const Counters *counters, CounterReading readings[COUNTER_COUNT]);

/* The events between two readings, or NAN if the counter never ran between them. */
double events_between(CounterReading before, CounterReading after);

/* One perf event of any type, or -1. */
int open_event(uint32_t type, uint64_t event);
