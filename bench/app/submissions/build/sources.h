/* Reading a user's source files. */
#pragma once

#include "bench/app/submissions/build/compiler.h"
#include "bench/app/submissions/sandbox/verdict.h"

typedef struct {
    const char *path, *text;
    Language language;
} SourceFile;

/* Its text is NULL, with errno set, if it cannot be read. */
SourceFile read_source(const char *path);

static inline bool is_exercise(const SourceFile *file) {
    return matches(file->text, "^[ \t]*GB_EXERCISE *\\(");
}

/* Reads one file, or all the C and C++ files below a folder. The finding says why it cannot. */
Finding read_sources(const char *file_or_folder, SourceFile **files, size_t *count);
