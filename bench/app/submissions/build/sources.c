#include "bench/app/submissions/build/sources.h"

#include "bench/app/input/messy.h"
#include "bench/harness/base/files.h"

#include <errno.h>
#include <unistd.h>

enum { LONGEST_SOURCE = 16000000, MOST_FILES = 200, DEEPEST_FOLDER = 4 };

#define CPP_EXTENSIONS "cpp,cc,cxx,c++,C,CPP"

static bool has_extension(const char *path, const char *list) {
    const char *const dot = strrchr(basename(path), '.');
    return dot && is_listed(dot + 1, list);
}

static FileRole role_of(const char *path) {
    return has_extension(path, "h,hpp,hh,hxx,inc,inl")             ? HEADER
           : has_extension(path, "S,s")                            ? ASSEMBLY
           : has_extension(path, "o")                              ? OBJECT
           : fits_pattern(basename(path), "*.@(a|so*(.+([0-9])))") ? LIBRARY
                                                                   : SOURCE_CODE;
}

/* Editors and shells on Windows may save UTF-16, or put a byte-order mark first. Old ones on the
 * Mac end a line with a carriage return alone. */
static const char *read_plain_text(const char *place) {
    size_t length = 0;
    char *text = read_bytes(place, LONGEST_SOURCE, &length);
    if (text && is_utf_16(text, length)) {
        text = arena_adopt(utf_16_to_8(text, &length), free);
        text = text ? arena_printf("%.*s", (int)length, text) : NULL;
    }
    for (char *at = text; at && (at = strchr(at, '\r')); at++) {
        *at = at[1] == '\n' ? '\r' : '\n';
    }
    return text ? text + byte_order_mark_length(text) : NULL;
}

SourceFile read_source(const char *path, const char *place) {
    const FileRole role = role_of(path);
    const bool is_text = role != OBJECT && role != LIBRARY;
    return (SourceFile){.path = path,
                        .place = place,
                        .text = is_text                    ? read_plain_text(place)
                                : access(place, R_OK) == 0 ? ""
                                                           : NULL,
                        .role = role,
                        .language =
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

static Finding nothing_to_build(const char *foreign) {
    if (!foreign) {
        return unreadable("the folder holds no C or C++ file");
    }
    return unreadable(arena_printf(
        "try compiles only C, C++ and assembly. Build code in another language into a library, or "
        "give a program to 'gridbench judge', as in: gridbench judge PROBLEM -- %s %s",
        has_extension(foreign, "java") ? "java"
        : has_extension(foreign, "py") ? "python3"
                                       : "COMMAND",
        foreign));
}

Finding read_sources(const char *path, const char *place, SourceFiles *files) {
    const bool is_one_file = !is_folder(place);
    Names places = {0};
    if (is_one_file) {
        names_add(&places, place);
    } else {
        list_files(place, 0, &places);
    }
    const size_t count_before = files->count;
    const char *foreign = NULL;
    size_t compiled = 0;
    FOR_NAMES(found, places) {
        const char *const shown = arena_printf("%s%s", path, found + strlen(place));
        if (has_extension(found, "py,java,kt,rs,go,js,ts,cs,rb,swift,hs,pas,zig")) {
            foreign = shown;
            continue;
        }
        if (!is_one_file &&
            (is_device_or_pipe(found) ||
             (role_of(found) == SOURCE_CODE && !has_extension(found, "c," CPP_EXTENSIONS)))) {
            continue;
        }
        SourceFile file = read_source(shown, found);
        file.is_named = is_one_file;
        if (!file.text && (is_one_file || file.role == SOURCE_CODE)) {
            return unreadable(arena_printf("%s: %s", shown,
                                           errno == EFBIG ? "a source file may have at most 16 MB"
                                                          : strerror(errno)));
        }
        if (file.text &&
            (is_one_file || !is_exercise(&file))) { /* a student's folder may hold a copy of that */
            APPEND(files->items, files->count, file);
            compiled += file.role != HEADER;
        }
    }
    if (compiled > MOST_FILES) {
        return unreadable("a folder may hold at most 200 files to compile or to link");
    }
    return files->count == count_before ? nothing_to_build(foreign)
                                        : (Finding){.verdict = ACCEPTED};
}

bool any_text_matches(const SourceFiles *files, const char *pattern) {
    FOR_FILES(file, *files) {
        if (matches(file->text, pattern)) {
            return true;
        }
    }
    return false;
}
