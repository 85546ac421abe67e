/* Reading a user's files. */
#pragma once

#include "bench/app/submissions/build/compiler.h"
#include "bench/app/submissions/sandbox/verdict.h"

typedef enum { SOURCE_CODE, HEADER, ASSEMBLY, OBJECT, LIBRARY } FileRole;

typedef struct {
    const char *path;  /* as messages show it */
    const char *place; /* where it really lies, which differs for a file from a git revision */
    const char *text;  /* "" for an object or a library */
    FileRole role;
    Language language;
    bool is_named; /* on the command line, and not merely found in a folder */
} SourceFile;

typedef struct {
    SourceFile *items;
    size_t count;
} SourceFiles;

#define FOR_FILES(file, files) FOR_EACH(file, (files).items, (files).count)

/* Its text is NULL, with errno set, if it cannot be read. */
SourceFile read_source(const char *path, const char *place);

static inline bool is_exercise(const SourceFile *file) {
    return matches(file->text, "^[ \t]*GB_(STAGED_)?EXERCISE *\\(");
}

/* Adds one file, or all that belong to a build below a folder. The finding says why it cannot. */
Finding read_sources(const char *path, const char *place, SourceFiles *files);

/* Whether an extended regular expression matches in the text of any of them. */
bool any_text_matches(const SourceFiles *files, const char *pattern);
