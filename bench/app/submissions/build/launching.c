#include "bench/app/submissions/build/launching.h"

#include "bench/app/submissions/build/prebuilt.h"

Confinement confinement_of(const Submission *submission) {
    Confinement confinement = {.folder = submission->folder,
                               .readable = words_of(submission->compiler->readable.items),
                               .needs_shared_memory = submission->traits.uses_clangs_openmp};
    names_add(&confinement.readable, submission->folder);
    names_extend(&confinement.readable, shared_libraries_of(submission).items);
    return confinement;
}

static const char *driver_for(const Submission *submission, BuildKind kind) {
    return kind == RACE_BUILD ? file_in(submission, "race-driver")
           : kind == SANITIZED_BUILD
               ? submission->compiler->sanitized_drivers[submission->traits.language]
               : submission->compiler->driver;
}

/* The builds with checks need time and memory of their own. The plain one has passed the real
 * limits. */
Launch *launch_for(const Submission *submission, const Exercise *exercise, BuildKind kind) {
    const Traits *const traits = &submission->traits;
    if (kind <= TRACED_BUILD && !traits->has_build[kind]) {
        return NULL;
    }
    const bool is_sanitized = kind == SANITIZED_BUILD || kind == RACE_BUILD;
    const double arrays =
        exercise && exercise->path ? exercise->bytes_at(exercise, exercise->sides[FULL]) : 0;
    Launch *const launch = arena_calloc(1, sizeof *launch);
    *launch = (Launch){.is_function = traits->kind->is_function,
                       .timeout = TIME_LIMIT * (kind == PLAIN_BUILD ? 1 : 30),
                       .confinement = confinement_of(submission),
                       .most_memory = (MEMORY_LIMIT_BYTES + 3 * arrays) * (is_sanitized ? 4 : 1),
                       .is_sanitized = is_sanitized,
                       .has_trap = traits->has_trap};
    /* Threads would lose counts. */
    launch->confinement.has_one_cpu = kind == COUNTING_BUILD || kind == TRACED_BUILD;
    if (kind == RACE_BUILD) {
        launch->confinement.needs_shared_memory = traits->uses_openmp;
        allow_tool(&launch->confinement.readable, "clang");
    }
    if (traits->kind->is_library) {
        names_add(&launch->words, driver_for(submission, kind));
        names_add(&launch->confinement.readable, driver_for(submission, kind));
    }
    names_add(&launch->words, built_file(submission, kind));
    FOR_FILES(file, submission->files) {
        names_add(&launch->sources, file->path);
    }
    NAMES_ADD(&launch->sources, exercise ? exercise->path : NULL);
    return launch;
}
