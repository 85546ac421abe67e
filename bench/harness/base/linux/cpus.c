#include "bench/harness/base/files.h"
#include "bench/harness/base/system.h"

#include <math.h>
#include <omp.h>
#include <sched.h>
#include <sys/param.h>

/* Linux allows 8,192 CPUs, and one cpu_set_t holds only 1,024. */
enum { MOST_CPUS = 1 << 14 };
typedef cpu_set_t CpuSet[MOST_CPUS / CPU_SETSIZE];

/* With OMP_PROC_BIND, the OpenMP runtime has bound this thread before main(). Its places still
 * list the CPUs that there were. */
static void add_openmp_places(CpuSet set) {
    for (int place = 0; place < omp_get_num_places(); place++) {
        int *const ids = arena_calloc((size_t)omp_get_place_num_procs(place), sizeof *ids);
        omp_get_place_proc_ids(place, ids);
        for (int index = 0; index < omp_get_place_num_procs(place); index++) {
            CPU_SET_S((size_t)ids[index], sizeof(CpuSet), set);
        }
    }
}

const CpuList *allowed_cpus(void) {
    static CpuList cpus; /* asked once, since pinning changes the answer */
    if (cpus.count == 0) {
        CpuSet set = {0};
        if (sched_getaffinity(0, sizeof set, set) != 0) {
            CPU_SET_S(0, sizeof set, set);
        }
        add_openmp_places(set);
        cpus.ids = checked(calloc((size_t)CPU_COUNT_S(sizeof set, set), sizeof *cpus.ids));
        for (int32_t cpu = 0; cpu < MOST_CPUS; cpu++) {
            if (CPU_ISSET_S((size_t)cpu, sizeof set, set)) {
                cpus.ids[cpus.count++] = cpu;
            }
        }
        order_by_core("", &cpus);
    }
    return &cpus;
}

static int ascending(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

/* A core is known by its first CPU. */
void order_by_core(const char *root, CpuList *cpus) {
    uint8_t seen[MOST_CPUS] = {0};
    for (int32_t *id = cpus->ids; id < cpus->ids + cpus->count; id++) {
        char *const folder = arena_printf("%s/sys/devices/system/cpu/cpu%d/topology", root, *id);
        char *const siblings = read_text_in(folder, "thread_siblings_list");
        *id += MOST_CPUS * seen[siblings ? strtoul(siblings, NULL, 10) % MOST_CPUS : (size_t)*id]++;
    }
    qsort(cpus->ids, (size_t)cpus->count, sizeof *cpus->ids, ascending);
    for (int32_t index = 0; index < cpus->count; index++) {
        cpus->ids[index] %= MOST_CPUS;
    }
}

/* Version 2 has "QUOTA PERIOD" or "max PERIOD" in one file, and version 1 a file for each. */
static double quota_in(const char *folder) {
    char *const both = read_text_in(folder, "cpu.max");
    char *const quota = read_text_in(folder, "cpu.cfs_quota_us");
    char *const period = read_text_in(folder, "cpu.cfs_period_us");
    char *rest = period;
    const double time = both ? strtod(both, &rest) : quota ? strtod(quota, NULL) : 0;
    return time > 0 && rest ? time / strtod(rest, NULL) : INFINITY;
}

int32_t cpu_quota(const char *root) {
    char *const groups = read_text_in(root, "proc/self/cgroup"), *rest = groups;
    double least = INT32_MAX;
    for (const char *line; (line = strsep(&rest, "\n"));) { /* "ID:CONTROLLERS:PATH" */
        const char *const list = line + strcspn(line, ":") + (strchr(line, ':') != NULL);
        const char *const controllers = arena_printf("%.*s", (int)strcspn(list, ":"), list);
        if (!strchr(line, '/') || (*controllers && !is_listed("cpu", controllers))) {
            continue;
        }
        /* Version 1 is mounted under its controllers' names, in either order, and mostly linked as
         * "cpu". */
        const char *mount = "";
        for (size_t index = 0; *controllers && index < 3; index++) {
            const char *const name =
                arena_printf("/%s", (const char *[]){"cpu,cpuacct", "cpu", controllers}[index]);
            mount = is_folder(arena_printf("%s/sys/fs/cgroup%s", root, name)) ? name : mount;
        }
        char *const folder = arena_printf("%s/sys/fs/cgroup%s%s/", root, mount, strchr(line, '/'));
        for (char *end; (end = strrchr(folder + strlen(root), '/'));) { /* parents limit it too */
            *end = '\0';
            least = fmin(least, ceil(quota_in(folder)));
        }
    }
    return (int32_t)least;
}

int32_t cpu_count(void) {
    static int32_t count;
    count = count ? count : MIN(allowed_cpus()->count, cpu_quota(""));
    return count;
}

int32_t current_cpu(void) {
    const CpuList *const cpus = allowed_cpus();
    int32_t place = cpus->count - 1;
    for (const int cpu = sched_getcpu(); place > 0 && cpus->ids[place] != cpu;) {
        place--;
    }
    return place;
}

static void run_on(const int32_t *ids, int32_t count) {
    CpuSet set = {0};
    for (int32_t index = 0; index < count; index++) {
        CPU_SET_S((size_t)ids[index], sizeof set, set);
    }
    (void)sched_setaffinity(0, sizeof set, set); /* an unpinned sample is still valid */
}

void use_cpus(int32_t first, int32_t count) {
    const CpuList *const cpus = allowed_cpus();
    const int32_t place = first % cpus->count;
    run_on(cpus->ids + place, MIN(count, cpus->count - place));
}

void pin_to_cpu(int32_t place) {
    use_cpus(place, 1);
}

void keep_one_cpu(void) {
    CpuList *const cpus = (CpuList *)allowed_cpus();
    cpus->ids[0] = cpus->ids[current_cpu()];
    cpus->count = 1;
    unpin();
}

void unpin(void) {
    run_on(allowed_cpus()->ids, allowed_cpus()->count);
}
