#include "bench/app/submissions/build/launching.h"

#include "bench/app/submissions/check/check.h"
#include "bench/harness/base/files.h"

/* The libraries that the user's flags name must be readable too. */
Confinement confinement_of(const Submission *submission) {
    Confinement confinement = {submission->folder, words_of(submission->compiler->readable.items),
                               .needs_shared_memory = submission->traits.uses_clangs_openmp};
    names_add(&confinement.readable, submission->folder);
    const Names flags = split_command("cflags", submission->flags);
    FOR_NAMES(flag, flags) {
        NAMES_ADD(&confinement.readable, starts_with(flag, "-L/") ? flag + 2 : NULL);
    }
    return confinement;
}

/* The sanitizers need time and memory of their own. The plain build has passed the real limits. */
Launch *launch_for(const Submission *submission, const Exercise *exercise, BuildKind kind) {
    const Traits *const traits = &submission->traits;
    const Compiler *const compiler = submission->compiler;
    const bool is_sanitized = kind == SANITIZED_BUILD;
    if (is_sanitized && !traits->has_sanitizers) {
        return NULL;
    }
    const double arrays = exercise ? exercise->full_bytes : 0;
    Launch *const launch = arena_calloc(1, sizeof *launch);
    *launch = (Launch){.is_function = traits->form == FUNCTION,
                       .timeout = TIME_LIMIT * (kind == PLAIN_BUILD ? 1 : 30),
                       .confinement = confinement_of(submission),
                       .most_memory = (MEMORY_LIMIT_BYTES + 3 * arrays) * (is_sanitized ? 4 : 1),
                       .is_sanitized = is_sanitized,
                       .has_trap = traits->has_trap};
    launch->confinement.has_one_cpu = kind == COUNTING_BUILD; /* or threads would lose counts */
    if (traits->form != PROGRAM) {
        const char *const driver =
            is_sanitized ? compiler->sanitized_drivers[traits->language] : compiler->driver;
        names_add(&launch->words, driver);
        names_add(&launch->confinement.readable, driver);
    }
    names_add(&launch->words, built_file(submission, kind));
    FOR_EACH(file, submission->files, submission->file_count) {
        names_add(&launch->sources, file->path);
    }
    NAMES_ADD(&launch->sources, exercise ? exercise->path : NULL);
    return launch;
}
