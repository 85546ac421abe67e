/* Finding a process's children. Nothing here allocates, since a signal handler may call it. */
#include "bench/harness/base/system.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

static bool read_small_file(const char *path, char *text, size_t size) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    const ssize_t length = file >= 0 ? read(file, text, size - 1) : -1;
    (void)close(file);
    text[length > 0 ? length : 0] = '\0';
    return length >= 0;
}

/* `stat` starts "PID (NAME) STATE PARENT", where the name may hold anything. */
static pid_t parent_of(const char *root, const char *process) {
    char path[PATH_MAX];
    char text[128];
    snprintf(path, sizeof path, "%s/proc/%s/stat", root, process);
    const char *const name_end =
        read_small_file(path, text, sizeof text) ? strrchr(text, ')') : NULL;
    return name_end && strlen(name_end) > 4 ? (pid_t)strtol(name_end + 4, NULL, 10) : 0;
}

static size_t ask_every_process(const char *root, pid_t parent, pid_t *children, size_t most) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/proc", root);
    const int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    _Alignas(struct dirent64) char entries[2048];
    size_t count = 0;
    for (ssize_t length; (length = getdents64(folder, entries, sizeof entries)) > 0;) {
        for (const char *at = entries; at < entries + length;
             at += ((const struct dirent64 *)at)->d_reclen) {
            const char *const name = ((const struct dirent64 *)at)->d_name;
            const pid_t process = (pid_t)strtol(name, NULL, 10);
            if (process > 0 && count < most && parent_of(root, name) == parent) {
                children[count++] = process;
            }
        }
    }
    (void)close(folder);
    return count;
}

/* A kernel that was built without CONFIG_PROC_CHILDREN has no list. The main thread then gets all.
 */
size_t list_children(const char *root, pid_t process, pid_t thread, pid_t *children, size_t most) {
    char path[PATH_MAX];
    char text[4096];
    snprintf(path, sizeof path, "%s/proc/%d/task/%d/children", root, process, thread);
    if (!read_small_file(path, text, sizeof text)) {
        return thread == process ? ask_every_process(root, process, children, most) : 0;
    }
    size_t count = 0;
    for (char *rest = text;
         count < most && (children[count] = (pid_t)strtol(rest, &rest, 10)) && *rest == ' ';) {
        count++;
    }
    return count;
}
