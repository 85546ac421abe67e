#include "bench/app/submissions/build/sources.h"

#include "bench/app/input/messy.h"
#include "bench/harness/base/files.h"

#include <errno.h>

enum { LONGEST_SOURCE = 16000000, MOST_FILES = 200, DEEPEST_FOLDER = 4 };

#define CPP_EXTENSIONS "cpp,cc,cxx,c++,C,CPP"

static bool has_extension(const char *path, const char *list) {
    const char *const dot = strrchr(basename(path), '.');
    return dot && is_listed(dot + 1, list);
}

/* Editors and shells on Windows may save UTF-16, or put a byte-order mark first. */
SourceFile read_source(const char *path) {
    size_t length = 0;
    const char *text = read_bytes(path, LONGEST_SOURCE, &length);
    if (text && is_utf_16(text, length)) {
        text = arena_adopt(utf_16_to_8(text, &length), free);
        text = text ? arena_printf("%.*s", (int)length, text) : NULL;
    }
    return (SourceFile){path, text ? text + byte_order_mark_length(text) : NULL,
                        has_extension(path, CPP_EXTENSIONS) ? CPP_LANGUAGE : C_LANGUAGE};
}

/* CMake leaves C files of its own in a build folder. */
static void list_files(const char *folder, int32_t depth, Names *paths) {
    const Names entries = list_folder(folder, "*");
    FOR_NAMES(entry, entries) {
        if (!is_folder(entry)) {
            names_add(paths, entry);
        } else if (depth < DEEPEST_FOLDER && !is_listed(basename(entry), "CMakeFiles,__MACOSX")) {
            list_files(entry, depth + 1, paths);
        }
    }
}

static Finding unreadable(const char *detail) {
    return (Finding){UNREADABLE_FILE, .detail = detail};
}

Finding read_sources(const char *file_or_folder, SourceFile **files, size_t *count) {
    const bool is_one_file = !is_folder(file_or_folder);
    Names paths = {0};
    if (is_one_file) {
        names_add(&paths, file_or_folder);
    } else {
        list_files(file_or_folder, 0, &paths);
    }
    const char *foreign = NULL;
    FOR_NAMES(path, paths) {
        if (has_extension(path, "py,java,kt,rs,go,js,ts,cs,rb,swift,hs,pas")) {
            foreign = path;
        } else if (is_one_file ||
                   (has_extension(path, "c," CPP_EXTENSIONS) && !is_device_or_pipe(path))) {
            const SourceFile file = read_source(path);
            if (!file.text) {
                return unreadable(arena_printf(
                    "%s: %s", path,
                    errno == EFBIG ? "a source file may have at most 16 MB" : strerror(errno)));
            }
            if (is_one_file ||
                !is_exercise(&file)) { /* a student's folder may hold a copy of that */
                APPEND(*files, *count, file);
            }
        }
    }
    if (*count > MOST_FILES) {
        return unreadable("a folder may hold at most 200 C and C++ files");
    }
    if (*count == 0 && foreign) {
        return unreadable(
            arena_printf("try compiles only C and C++. Give a program in another language to "
                         "'gridbench judge', as in: gridbench judge PROBLEM -- %s %s",
                         has_extension(foreign, "java") ? "java"
                         : has_extension(foreign, "py") ? "python3"
                                                        : "COMMAND",
                         foreign));
    }
    if (*count == 0) {
        return unreadable("the folder holds no C or C++ file");
    }
    return (Finding){.verdict = ACCEPTED};
}
