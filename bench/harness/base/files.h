/* Writing files without ever leaving half of one. A failure ends the program with STATUS_FAILED.
 * Every path and text that is returned here is in the arena. */
#pragma once

#include "bench/harness/base/file_kinds.h"
#include "bench/harness/base/names.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    char *path;
    char *temporary; /* NULL for a device or a pipe, which is written directly */
} Output;

/* The file at `path` stays as it is until output_commit(). */
Output output_open(const char *path);
/* For a folder that the user chose, where a file of that name may be something else. */
Output output_open_in(const char *folder, const char *name, FileKind kind);
void output_commit(Output *output);
void write_text_file(const char *path, const char *text);

/* Finds out early that output_open() would fail, or would replace a file of another kind. */
void require_writable(const char *path, FileKind kind);
bool is_folder(const char *path);
bool is_device_or_pipe(const char *path);

/* Creates the folder, and any missing ones above it. */
void make_folders(const char *path);

/* Creates a folder in `parent`, named by `prefix` and the time, that did not exist before. If it
 * is still empty when the program ends, it is removed. */
char *make_unique_folder(const char *parent, const char *prefix);

/* Points the link `latest` beside `folder` at it. */
void mark_latest(const char *folder);

/* The path of a file in a private folder, which goes when the program ends. Call catch_interrupts()
 * first. */
char *scratch_path(const char *name);

/* For a forked child, whose scratch files then go into a folder that its parent made. */
void use_scratch_folder(const char *folder);
/* These are safe in a signal handler. The first spares a scratch folder that another process made.
 */
void remove_temporary_files(void);
void remove_scratch_folder(void);
void remove_tree(const char *path);

/* Without links, or else as it is if there is no such file. */
const char *absolute_path(const char *path);
const char *folder_of(const char *path) __attribute__((returns_nonnull));

/* The paths of the entries whose names match a shell pattern, sorted. None if there is no such
 * folder. */
Names list_folder(const char *folder, const char *pattern);

/* The file and then a NUL, or NULL with errno set. That is EFBIG past `most` bytes. */
char *read_bytes(const char *path, size_t most, size_t *length);
/* The same, up to these bytes. A pipe may never end, which shows only once it has been read. */
enum { LONGEST_FILE = 1000000000, LONGEST_STREAM = 64000000 };
char *read_text(const char *path);
char *read_text_in(const char *folder, const char *name);

/* The text after the colon in the first line that starts with `key`, or NULL. For files in /proc.
 */
char *read_field(const char *path, const char *key);
