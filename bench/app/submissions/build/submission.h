/* A user's file or folder, compiled in one way. */
#pragma once

#include "bench/app/submissions/build/sources.h"

#include <gridbench.h>

typedef enum { FUNCTION, PROGRAM, STUDY, STUDY_VARIANT } Form;

/* What building and checking it show. It has no pointers, so a helper process can hand it back. */
typedef struct {
    Form form;
    Language language; /* C++ if any of its files is */
    char isa[16];
    bool is_built, has_sanitizers, has_trap;
    bool starts_threads, uses_clangs_openmp;
    size_t adapter, adapted_file; /* a problem's function: which adapter follows which file */
    gb_case size;   /* the largest at which it is quick enough to time; without a shape */
    double seconds; /* of a call at that size */

    int64_t inputs_passed;
} Traits;

typedef struct {
    const char *name, *path;
    const char *variation; /* what tells it from the file's other builds, such as " TILE=8" */
    Compiler *compiler;
    const char *flags;
    const char *folder; /* for its builds */
    SourceFile *files;
    size_t file_count;
    bool is_previous;  /* the text that a lone file had when it was last accepted */
    const char *study; /* of a study's variant */

    Traits traits;
    Finding finding;
} Submission;

typedef struct {
    Submission *items;
    size_t count;
} Submissions;

#define FOR_SUBMISSIONS(submission, submissions)                                                   \
    FOR_EACH(submission, (submissions)->items, (submissions)->count)

/* A file that is only too slow is still ranked, at the size that it can do. */
static inline bool is_ranked(const Submission *submission) {
    return submission->finding.verdict == ACCEPTED || submission->finding.verdict == TOO_SLOW;
}

static inline const char *file_in(const Submission *submission, const char *name) {
    return arena_printf("%s/%s", submission->folder, name);
}

/* The ways to build each file. Every combination gives one submission. */
typedef struct {
    Names compilers; /* none for the usual one */
    Names flags;     /* each use of --cflags */
    Names macros;    /* each NAME=A,B,... */
} BuildChoices;

/* One that cannot be read has that verdict already. */
Submissions list_submissions(const Names *given, const BuildChoices *choices);
