/* From text to an instance: a fast reader first, and the shared fallback for anything it refuses.
 */
#pragma once

#include "kernels/reader/reader.h"

typedef struct {
    const Problem *problem;
    const Reader *reader;
    bool strict; /* also refuse what breaks the contest's known limits */
} ParseOptions;

typedef struct {
    int64_t line, column; /* from 1; 0 where the fault has no place in the text */
    size_t offset;        /* in bytes */
} Place;

enum { MESSAGE_SIZE = 256 };

/* What there is to say about an input. */
typedef struct {
    Place place;
    char message[MESSAGE_SIZE]; /* why it was refused */
    bool out_of_memory;
    int64_t title_line; /* skipped as a title, or 0 */
    const char *remark; /* on something that has no effect, or NULL */
} Diagnosis;

/* NULL if the text is refused. */
Instance *parse_instance(const char *text, size_t length, const ParseOptions *options,
                         Diagnosis *diagnosis);

/* The same from a file or pipe; NULL for `path` means standard input. */
Instance *load_instance(const char *path, const ParseOptions *options, Diagnosis *diagnosis);

/* Writes "NAME:LINE:COLUMN: MESSAGE". */
void describe_refusal(const Diagnosis *diagnosis, const char *name, char *text, size_t size);

static inline bool has_contest_limits(const ParseOptions *options) {
    return options->strict && !options->problem->contest_limits_assumed;
}

static inline Range allowed_range(const ParseOptions *options, const Field *field) {
    return has_contest_limits(options) ? field->contest : field->limit;
}

/* The rule beyond the fields' ranges that the cells break, or NULL. */
const char *broken_cell_rule(const Instance *instance, const ParseOptions *options);
