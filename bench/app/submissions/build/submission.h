/* A user's file, folder or git revision, compiled in one way. */
#pragma once

#include "bench/app/submissions/build/revisions.h"
#include "bench/app/submissions/exercises/exercise.h"

/* What a submission is. Building it decides that, once. */
typedef struct {
    const char *name;       /* in a row of results */
    const char *visibility; /* the flag that keeps its own calls direct, as in a program; or NULL */
    bool is_library;        /* which a driver or a worker loads */
    bool is_function;       /* which the driver calls on one input after another */
} Kind;

extern const Kind function_kind, program_kind, study_kind,
    variant_kind; /* the last is of a study */

typedef enum {
    PLAIN_BUILD, /* which is both checked and timed */
    SANITIZED_BUILD,
    TRACED_BUILD,   /* tells which lines ran, and which constants they met */
    COUNTING_BUILD, /* counts the blocks of code that it runs */
    RACE_BUILD,     /* with ThreadSanitizer */
    BUILD_KINDS
} BuildKind;

/* What building and checking it show. It points to nothing that a helper process has made, so a
 * helper can hand it back. */
typedef struct {
    const Kind *kind;
    Language language; /* C++ if any of its files is */
    char isa[16];
    bool has_build[BUILD_KINDS];
    bool has_trap, has_prebuilt_parts;
    bool starts_threads, uses_openmp, uses_clangs_openmp;
    bool is_adapted; /* a problem's function: then which adapter follows which file */
    size_t adapter, adapted_file;

    gb_case size;             /* the largest at which it is quick enough to time; without a shape */
    double seconds;           /* of a call at that size */
    double preparing_seconds; /* of make() and prepare() for that call */
    double longest_stages;    /* seconds of those and finish(), at any size that is to be timed */

    /* Of a reference */
    Constants constants;
    uint32_t early_shapes; /* a bit for each shape on which its time does not grow with the size */
    int32_t longest_shape; /* one on which it does, or -1 */
} Traits;

typedef struct {
    const char *name, *path;
    const char *variation; /* what tells it from the file's other builds, such as " TILE=8" */
    Compiler *compiler;
    const char *flags;
    const char *folder; /* for its builds */
    SourceFiles files;
    const Revision *revision; /* or NULL */
    bool is_previous;         /* the text that a lone file had when it was last accepted */
    const char *study;        /* of a study's variant */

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

const char *built_file(const Submission *submission, BuildKind kind);

/* The ways to build each file. Every combination gives one submission. */
typedef struct {
    Names compilers; /* none for the usual one */
    Names flags;     /* each use of --cflags */
    Names macros;    /* each NAME=A,B,... */
    Names revisions; /* of git; with any, the paths together are one submission in each */
    Names reserved;  /* names that other rows have */
} BuildChoices;

/* One that cannot be read has that verdict already. */
Submissions list_submissions(const Names *given, const BuildChoices *choices);
