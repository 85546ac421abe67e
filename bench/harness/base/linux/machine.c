#include "bench/harness/base/files.h"
#include "bench/harness/base/system.h"

#include <unistd.h>

int32_t list_caches(const char *root, Cache caches[MOST_CACHES]) {
    int32_t count = 0;
    for (int32_t index = 0; index < MOST_CACHES; index++) {
        char *const folder =
            arena_printf("%s/sys/devices/system/cpu/cpu0/cache/index%d", root, index);
        const char *const type = read_text_in(folder, "type");
        const char *const level = read_text_in(folder, "level");
        const char *const kibibytes = read_text_in(folder, "size");
        const char *const ways = read_text_in(folder, "ways_of_associativity");
        if (type && level && kibibytes) {
            Cache *const cache = &caches[count++];
            *cache =
                (Cache){"", (int32_t)strtol(level, NULL, 10), 1024 * strtoll(kibibytes, NULL, 10),
                        .ways = ways ? strtoll(ways, NULL, 10) : 0};
            cache->ways = cache->ways > 0 ? cache->ways : 8;
            snprintf(cache->type, sizeof cache->type, "%.*s", (int)strcspn(type, "\n"), type);
        }
    }
    return count;
}

char *cpu_field(const char *root, const char *key) {
    return read_field(arena_printf("%s/proc/cpuinfo", root), key);
}

/* AArch64 gives only numbers. These are the cores of common servers and boards. */
char *cpu_model(const char *root) {
    static const char *const cores[][2] = {
        {"0x41, part 0xd08", "Arm Cortex-A72"},  {"0x41, part 0xd0b", "Arm Cortex-A76"},
        {"0x41, part 0xd0c", "Arm Neoverse N1"}, {"0x41, part 0xd40", "Arm Neoverse V1"},
        {"0x41, part 0xd49", "Arm Neoverse N2"}, {"0x41, part 0xd4f", "Arm Neoverse V2"}};
    const char *const maker = cpu_field(root, "CPU implementer");
    const char *const part = cpu_field(root, "CPU part");
    char *model = maker && part ? arena_printf("AArch64 implementer %s, part %s", maker, part)
                                : cpu_field(root, "model name");
    for (size_t index = 0; model && index < COUNT_OF(cores); index++) {
        if (strstr(model, cores[index][0])) {
            model = arena_printf("%s", cores[index][1]);
        }
    }
    return model ? model : arena_printf("unknown");
}

bool frequency_scales(void) {
    char *const governor = read_text("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor");
    return governor && !same_text(governor, "performance\n");
}

int64_t other_running_tasks(void) {
    const size_t mark = arena_mark();
    char *const load = read_text("/proc/loadavg"); /* "0.1 0.2 0.3 RUNNING/ALL PID" */
    const char *const slash = load ? strchr(load, '/') : NULL;
    const char *const blank = slash ? memrchr(load, ' ', (size_t)(slash - load)) : NULL;
    const int64_t others = blank ? strtol(blank, NULL, 10) - 1 : 0;
    arena_rewind(mark);
    return others;
}

/* The fewest in several looks. The load average would still show the build that came before. */
int64_t busy_tasks(void) {
    int64_t fewest = INT64_MAX;
    for (int32_t look = 0; look < 5 && fewest > 0; look++) {
        (void)usleep(look ? 10000 : 0);
        const int64_t others = other_running_tasks();
        fewest = others < fewest ? others : fewest;
    }
    return fewest;
}

bool is_machine_saturated(void) {
    return other_running_tasks() >= sysconf(_SC_NPROCESSORS_ONLN);
}
