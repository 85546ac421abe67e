#include "bench/harness/base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Fixed buffers, since a signal handler reads them. */
static char scratch_folder[PATH_MAX], unfinished_file[PATH_MAX];

static pid_t scratch_owner; /* its forked children leave the folder alone */

/* The latest dated folders. One that is still empty at the end, as on a full disk, is removed. */
enum { MOST_DATED = 4 };
static struct {
    char path[PATH_MAX];
    pid_t owner;
} dated_folders[MOST_DATED];
static size_t dated_count;

/* Follows no link, and opens up folders that were made unreadable. */
static void remove_below(int parent, const char *name, int32_t depth) {
    if (unlinkat(parent, name, 0) == 0 || errno != EISDIR || depth > 500) {
        return;
    }
    (void)fchmodat(parent, name, 0700, 0);
    const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    _Alignas(struct dirent64) char entries[1024];
    for (ssize_t length; (length = getdents64(folder, entries, sizeof entries)) > 0;) {
        for (const char *at = entries; at < entries + length;
             at += ((const struct dirent64 *)at)->d_reclen) {
            const char *const entry = ((const struct dirent64 *)at)->d_name;
            if (!same_text(entry, ".") && !same_text(entry, "..")) {
                remove_below(folder, entry, depth + 1);
            }
        }
    }
    (void)close(folder);
    (void)unlinkat(parent, name, AT_REMOVEDIR);
}

void remove_tree(const char *path) {
    remove_below(AT_FDCWD, path, 0);
}

void remove_scratch_folder(void) {
    if (*scratch_folder) {
        remove_tree(scratch_folder);
    }
}

void remove_temporary_files(void) {
    if (*unfinished_file) {
        (void)unlink(unfinished_file);
    }
    for (size_t age = 1; age <= MIN(dated_count, MOST_DATED); age++) {
        if (dated_folders[(dated_count - age) % MOST_DATED].owner == getpid()) {
            (void)rmdir(dated_folders[(dated_count - age) % MOST_DATED].path);
        }
    }
    if (getpid() == scratch_owner) {
        remove_scratch_folder();
    }
}

static _Noreturn void cannot_write(const char *path) {
    die(STATUS_FAILED, "cannot write '%s': %s", path, strerror(errno));
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_device_or_pipe(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

/* A replacement keeps the old file's permissions, and a new file gets the usual ones. */
static mode_t permissions_for(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        const mode_t mask = umask(0);
        (void)umask(mask);
        return 0666 & ~mask;
    }
    errno = EISDIR;
    if (S_ISDIR(status.st_mode) || access(path, W_OK) != 0) {
        cannot_write(path);
    }
    return status.st_mode & 0777;
}

Output output_open(const char *path) {
    Output output = {0};
    if (is_device_or_pipe(path) || !*path) {
        output = (Output){fopen(path, "we"), .path = arena_printf("%s", path)};
    } else {
        char *const target =
            arena_adopt(realpath(path, NULL), free); /* write through a link, and keep the link */
        output.path = target ? target : arena_printf("%s", path);
        const mode_t permissions = permissions_for(output.path);
        const int folder_length = (int)(basename(output.path) - output.path);
        output.temporary = arena_printf("%.*s.gridbench-XXXXXX", folder_length, output.path);
        const int file = mkstemp(output.temporary);
        snprintf(unfinished_file, sizeof unfinished_file, "%s", file < 0 ? "" : output.temporary);
        output.stream = file < 0 ? NULL : fdopen(file, "w");
        if (output.stream) {
            (void)fchmod(file, permissions); /* some file systems have none */
        }
    }
    if (!output.stream) {
        cannot_write(path);
    }
    return output;
}

Output output_open_in(const char *folder, const char *name, FileKind kind) {
    const char *const path = arena_printf("%s/%s", folder, name);
    require_replaceable(path, kind);
    return output_open(path);
}

void write_text_file(const char *path, const char *text) {
    Output output = output_open(path);
    fputs(text, output.stream);
    output_commit(&output);
}

static void output_close(Output *output, bool keep) {
    bool written = fflush(output->stream) == 0 && !ferror(output->stream);
    written = fclose(output->stream) == 0 && written;
    if (output->temporary && !(keep && written && rename(output->temporary, output->path) == 0)) {
        const int cause = errno;
        (void)unlink(output->temporary);
        errno = cause;
        written = !keep;
    }
    *unfinished_file = '\0';
    if (!written) {
        cannot_write(output->path);
    }
}

void output_commit(Output *output) {
    if (output->temporary && fflush(output->stream) == 0) {
        (void)fsync(fileno(output->stream)); /* or a crash could leave the new name empty */
    }
    output_close(output, true);
}

void require_writable(const char *path, FileKind kind) {
    require_replaceable(path, kind);
    if (!is_device_or_pipe(path)) {
        Output output = output_open(path);
        output_close(&output, false);
    } else if (access(path, W_OK) != 0) {
        cannot_write(path);
    }
}

void make_folders(const char *path) {
    for (size_t length = strlen(path) ? 1 : 0; length <= strlen(path); length++) {
        if (path[length] == '/' || path[length] == '\0') {
            char *const prefix = arena_printf("%.*s", (int)(length), path);
            if (mkdir(prefix, 0777) != 0 && errno != EEXIST) {
                cannot_write(path);
            }
        }
    }
}

char *make_unique_folder(const char *parent, const char *prefix) {
    make_folders(parent);
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", gmtime(&(time_t){time(NULL)}));
    char *path = arena_printf("%s/%s%s", parent, prefix, stamp);
    for (int32_t attempt = 2; mkdir(path, 0777) != 0; attempt++) {
        if (errno != EEXIST) {
            cannot_write(path);
        }
        path = arena_printf("%s/%s%s-%d", parent, prefix, stamp, attempt);
    }
    snprintf(dated_folders[dated_count % MOST_DATED].path, PATH_MAX, "%s", path);
    dated_folders[dated_count % MOST_DATED].owner = getpid();
    if (dated_count++ == 0 && atexit(remove_temporary_files) != 0) {
        cannot_write(path);
    }
    return path;
}

void mark_latest(const char *folder) {
    const char *const name = basename(folder);
    char *const link = arena_printf("%.*slatest", (int)(name - folder), folder);
    char *const temporary = arena_printf("%s.link", folder);
    if (symlink(name, temporary) != 0 || rename(temporary, link) != 0) {
        say("cannot point '%s' at this run: %s", link, strerror(errno));
        (void)unlink(temporary);
    }
}

void use_scratch_folder(const char *folder) {
    snprintf(scratch_folder, sizeof scratch_folder, "%s", folder);
}

char *scratch_path(const char *name) {
    if (!*scratch_folder) {
        const char *const parent = getenv("TMPDIR");
        char *const folder =
            arena_printf("%s/gridbench-XXXXXX", parent && *parent ? parent : "/tmp");
        if (!mkdtemp(folder) || atexit(remove_temporary_files) != 0) {
            cannot_write(folder);
        }
        use_scratch_folder(absolute_path(folder));
        scratch_owner = getpid();
    }
    return arena_printf("%s/%s", scratch_folder, name);
}

const char *absolute_path(const char *path) {
    const char *const absolute = arena_adopt(realpath(path, NULL), free);
    return absolute ? absolute : path;
}

const char *folder_of(const char *path) {
    const int length = (int)(basename(path) - path);
    return length ? arena_printf("%.*s", length - (length > 1), path) : ".";
}

Names list_folder(const char *folder, const char *pattern) {
    Names paths = {0};
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, versionsort);
    for (int index = 0; index < count; index++) {
        if (fnmatch(pattern, entries[index]->d_name, FNM_PERIOD) == 0) {
            names_add(&paths, arena_printf("%s/%s", folder, entries[index]->d_name));
        }
        free(entries[index]);
    }
    free(entries);
    return paths;
}

/* The size that a file in /proc or a pipe gives for itself means nothing. */
char *read_bytes(const char *path, size_t most, size_t *length) {
    struct stat status;
    *length = 0;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && (size_t)status.st_size > most) {
        errno = EFBIG;
        return NULL;
    }
    FILE *const stream = fopen(path, "re");
    if (!stream) {
        return NULL;
    }
    char *bytes = NULL;
    for (size_t room = 1024; !feof(stream) && !ferror(stream) && *length <= most;
         room = MIN(2 * room, most + 1)) {
        bytes = checked(realloc(bytes, room + 1));
        *length += fread(bytes + *length, 1, room - *length, stream);
        bytes[*length] = '\0';
    }
    const int error = ferror(stream) ? errno : *length > most ? EFBIG : 0;
    (void)fclose(stream);
    arena_adopt(bytes, free);
    errno = error;
    return error ? NULL : bytes;
}

char *read_text(const char *path) {
    return read_bytes(path, is_device_or_pipe(path) ? LONGEST_STREAM : LONGEST_FILE, &(size_t){0});
}

char *read_text_in(const char *folder, const char *name) {
    return read_text(arena_printf("%s/%s", folder, name));
}

char *read_field(const char *path, const char *key) {
    char *rest = read_text(path);
    for (char *line; (line = strsep(&rest, "\n"));) {
        char *const colon = strchr(line, ':');
        if (colon && starts_with(line, key)) {
            return colon + 1 + strspn(colon + 1, " \t");
        }
    }
    return NULL;
}
