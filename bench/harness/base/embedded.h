/* Files that the build copies into a program, so that it works from anywhere. */
#pragma once

#include <stddef.h>

/* A table of these ends with a NULL path. The bytes are followed by a NUL. */
typedef struct {
    const char *path; /* from the top of the source tree */
    const char *bytes;
    size_t length;
} EmbeddedFile;
