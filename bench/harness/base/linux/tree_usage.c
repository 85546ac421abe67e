#include "bench/harness/base/files.h"
#include "bench/harness/base/system.h"

#include <unistd.h>

/* The fields of a `stat` file from the third on. The second is a name, which may hold anything. */
static char *stat_fields(const char *folder) {
    char *const text = read_text_in(folder, "stat"), *const name_end =
                                                         text ? strrchr(text, ')') : NULL;
    return name_end && name_end[1] ? name_end + 2 : NULL;
}

static void add_process(TreeUsage *usage, long process, int32_t *budget) {
    enum { USER_TIME = 14, CHILDRENS_SYSTEM_TIME = 17, RESIDENT_PAGES = 24 };
    const char *const folder = arena_printf("/proc/%ld", process);
    char *rest = --*budget > 0 ? stat_fields(folder) : NULL;
    if (!rest) {
        return;
    }
    rest++;
    for (int32_t field = 4; field <= RESIDENT_PAGES; field++) {
        const double value = strtod(rest, &rest);
        if (field >= USER_TIME && field <= CHILDRENS_SYSTEM_TIME) {
            usage->cpu_seconds += value / (double)sysconf(_SC_CLK_TCK);
        } else if (field == RESIDENT_PAGES) {
            usage->resident_bytes += value * (double)sysconf(_SC_PAGESIZE);
        }
    }
    const Names threads = list_folder(arena_printf("%s/task", folder), "*");
    FOR_NAMES(thread, threads) {
        const char *const state = stat_fields(thread);
        usage->is_runnable |= state && (*state == 'R' || *state == 'D');
        pid_t children[256];
        const pid_t id = (pid_t)strtol(basename(thread), NULL, 10);
        for (size_t left = list_children("", (pid_t)process, id, children, COUNT_OF(children));
             left > 0; left--) {
            add_process(usage, children[left - 1], budget);
        }
    }
}

TreeUsage tree_usage(pid_t root) {
    const size_t mark = arena_mark();
    TreeUsage usage = {0};
    int32_t most_processes = 1000;
    add_process(&usage, root, &most_processes);
    arena_rewind(mark);
    return usage;
}
