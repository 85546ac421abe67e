/* Files that the build copies into a program, so that it works from anywhere. */
#pragma once

#include <stddef.h>
#include <string.h>

/* A table of these ends with a NULL path. The bytes are followed by a NUL. */
typedef struct {
    const char *path; /* from the top of the source tree */
    const char *bytes;
    size_t length;
} EmbeddedFile;

/* The bytes of the file with this path, or NULL. */
static inline const char *embedded_text(const EmbeddedFile *files, const char *path) {
    while (files->path && strcmp(files->path, path) != 0) {
        files++;
    }
    return files->bytes;
}
