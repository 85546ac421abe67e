#include "bench/app/submissions/sandbox/confine.h"

#include "bench/harness/base/files.h"
#include "bench/harness/base/process.h"
#include "bench/harness/base/system.h"

#include <errno.h>
#include <link.h>
#include <sys/param.h>
#include <sys/statvfs.h>
#include <unistd.h>

const Option confinement_options[] = {
    {"confine", "DIR", "run it in a new folder below this one, and let it write nowhere else"},
    {"read", "PATH", "it may read this too; repeatable"},
    {"shared-memory", NULL, "it may write in /dev/shm too"},
    {"one-cpu", NULL, "its threads share one CPU"},
    {0}};

/* Not all of /usr and /etc, where people also keep work and secrets. */
static const char system_paths[] = "/bin,/lib,/lib32,/lib64,/usr/bin,/usr/lib,/usr/lib32,/usr/"
                                   "lib64,/usr/libexec,/usr/share/locale,"
                                   "/usr/share/zoneinfo,/usr/local/lib,/usr/local/lib64,/nix/"
                                   "store,/etc/ld.so.cache,/etc/ld.so.preload,"
                                   "/etc/localtime,/proc,/sys,/dev/zero,/dev/random,/dev/urandom";

static Names folders_in(const char *variable) {
    Names folders = {0};
    char *rest = arena_printf("%s", getenv(variable) ? getenv(variable) : "");
    for (const char *folder; (folder = strsep(&rest, ":"));) {
        if (*folder == '/') {
            names_add(&folders, folder);
        }
    }
    return folders;
}

/* gridbench's own libraries may lie under any prefix. */
static int allow_library(struct dl_phdr_info *library, size_t size, void *readable) {
    (void)size;
    NAMES_ADD(readable, *library->dlpi_name == '/' ? library->dlpi_name : NULL);
    return 0;
}

void confine(const Confinement *confinement) {
    const rlim_t largest_file = 1 << 28;
    char *const folder = arena_printf("%s/XXXXXX", confinement->folder);
    Names readable = names_split(system_paths);
    names_add(&readable, own_program());
    (void)dl_iterate_phdr(allow_library, &readable);
    names_extend(&readable, folders_in("LD_LIBRARY_PATH").items);
    names_extend(&readable, confinement->readable.items);
    if (confinement->has_one_cpu) {
        keep_one_cpu();
    }
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    (void)setrlimit(RLIMIT_FSIZE, &(struct rlimit){largest_file, largest_file});
    if (!mkdtemp(folder) || chdir(folder) != 0 || setenv("TMPDIR", folder, true) != 0 ||
        setenv("HOME", folder, true) != 0) {
        die(STATUS_FAILED, "cannot make '%s': %s", folder, strerror(errno));
    }
    const Names writable =
        COMMAND(folder, "/dev/null", confinement->needs_shared_memory ? "/dev/shm" : NULL);
    if (!landlock_restrict(&readable, &writable)) {
        die(STATUS_FAILED, "cannot confine a process: %s", strerror(errno));
    }
    use_scratch_folder(folder);
}

Names fed(const Confinement *confinement, Names options, const char *input_path, Names words) {
    Names command = COMMAND(own_program(), "feed");
    names_extend(&command, options.items);
    if (confinement && confinement->folder) {
        NAMES_ADD(&command, "--confine", confinement->folder,
                  confinement->needs_shared_memory ? "--shared-memory" : NULL);
        NAMES_ADD(&command, confinement->has_one_cpu ? "--one-cpu" : NULL);
        FOR_NAMES(path, confinement->readable) {
            NAMES_ADD(&command, "--read", path);
        }
    }
    NAMES_ADD(&command, "--", input_path);
    names_extend(&command, words.items);
    return command;
}

Confinement read_confinement(const Arguments *arguments) {
    return (Confinement){option_text(arguments, "confine", NULL), option_values(arguments, "read"),
                         option_switch(arguments, "shared-memory"),
                         option_switch(arguments, "one-cpu")};
}

void allow_tool(Names *readable, const char *tool) {
    const bool has_folder = strchr(tool, '/') != NULL;
    const Names folders = has_folder ? COMMAND(folder_of(tool)) : folders_in("PATH");
    FOR_NAMES(folder, folders) {
        const char *const path = has_folder ? tool : arena_printf("%s/%s", folder, tool);
        if (access(path, X_OK) != 0) {
            continue;
        }
        const char *const real = absolute_path(path), *const prefix = folder_of(folder_of(real));
        const Names parts = names_split("bin,lib,lib64,libexec");
        names_add_once(readable, real);
        FOR_NAMES(part, parts) {
            if (same_text(basename(folder_of(real)), "bin") && !same_text(prefix, "/usr")) {
                names_add_once(readable, arena_printf("%s/%s", prefix, part));
            }
        }
    }
}

void say_what_is_unconfined(void) {
    static const struct {
        int32_t version;
        const char *lack;
    } parts[] = {{1, "reading and changing your files"},
                 {3, "emptying your files"},
                 {4, "opening TCP connections"},
                 {6, "signalling your other processes"}};
    Names lacks = {0};
    FOR_EACH(part, &parts[0], COUNT_OF(parts)) {
        if (landlock_version() < part->version) {
            names_add(&lacks, part->lack);
        }
    }
    if (lacks.count) {
        say("this kernel lacks Landlock, or a part of it, so nothing stops the code from: %s",
            names_join(&lacks, "; "));
    }
}

void require_usable_scratch(void) {
    const double least_room = 32e6;
    const char *const parent = folder_of(folder_of(scratch_path("")));
    struct statvfs disk;
    if (statvfs(scratch_path(""), &disk) != 0) {
        die(STATUS_FAILED, "cannot use the temporary folder '%s': %s", parent, strerror(errno));
    }
    if (disk.f_flag & ST_NOEXEC) {
        die(STATUS_FAILED,
            "programs cannot run in the temporary folder '%s', which is mounted noexec; set TMPDIR "
            "to another",
            parent);
    }
    if ((disk.f_blocks && (double)disk.f_bavail * (double)disk.f_frsize < least_room) ||
        (disk.f_files && disk.f_favail < 16)) {
        die(STATUS_FAILED, "the temporary folder '%s' is full; make room, or set TMPDIR to another",
            parent);
    }
}

/* Judges let the stack use all of the memory limit. */
double raise_stack_limit(void) {
    struct rlimit limit = {0};
    (void)getrlimit(RLIMIT_STACK, &limit);
    const struct rlimit raised = {
        MAX(limit.rlim_cur, MIN((rlim_t)MEMORY_LIMIT_BYTES, limit.rlim_max)), limit.rlim_max};
    return (double)(setrlimit(RLIMIT_STACK, &raised) == 0 ? raised : limit).rlim_cur;
}

/* With no limit on the stack, Linux maps libraries where the sanitizers need their own tables. */
void limit_stack(void) {
    struct rlimit limit = {0};
    (void)getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = MIN((rlim_t)MEMORY_LIMIT_BYTES, limit.rlim_max);
    (void)setrlimit(RLIMIT_STACK, &limit);
}
