#include "bench/app/submissions/try/study_loading.h"

#include "bench/app/submissions/build/launching.h"
#include "bench/app/submissions/try/loading.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/system.h"
#include "bench/harness/library.h"

#include <dlfcn.h>
#include <fenv.h>
#include <unistd.h>

/* A build may set the floating-point mode as it loads, as one with -Ofast does. That mode holds in
 * its workers, and not for gridbench's own arithmetic. */
static fenv_t builds_mode;

typedef struct {
    const Submission *build;
    ProgramUse use;
    void *state;
    Status status;
    bool was_used;
} Loading;

/* The variants of different builds are told apart by what varies. */
static gb_study with_variation(gb_study study, const char *variation) {
    gb_variant *const variants = arena_calloc(study.variant_count, sizeof *variants);
    for (size_t index = 0; index < study.variant_count; index++) {
        gb_variant variant = study.variants[index];
        variant.name = arena_printf("%s%s", variant.name, variation);
        variant.builds_on =
            variant.builds_on ? arena_printf("%s%s", variant.builds_on, variation) : NULL;
        variants[index] = variant;
    }
    study.variants = variants;
    return study;
}

static Status receive_studies(const Program *built, void *state) {
    Loading *const loading = state;
    (void)fegetenv(&builds_mode);
    (void)fesetenv(FE_DFL_ENV);
    gb_study *const studies = arena_calloc(built->study_count, sizeof *studies);
    for (size_t index = 0; index < built->study_count; index++) {
        studies[index] = with_variation(built->studies[index], loading->build->variation);
    }
    const Program program = {.studies = studies,
                             .study_count = built->study_count,
                             .compiler = built->compiler,
                             .flags = loading->build->flags,
                             .optimised = built->optimised};
    loading->was_used = true;
    loading->status = loading->use(&program, loading->state);
    return loading->status;
}

/* `use` runs inside the build's call of gb_main(), since its studies may live on main()'s stack. */
Status with_study(const TryJob *job, ProgramUse use, void *state) {
    const Submission *const build = job->build;
    Loading loading = {.build = build, .use = use, .state = state};
    int (*start)(int argc, char **argv) = NULL;
    *(void **)&start = dlsym(load_build(build), "main");
    if (!start) {
        die(STATUS_FAILED, "cannot load %s: %s", build->name, dlerror());
    }
    intercept_studies(receive_studies, &loading);
    (void)start(1, (char *[]){arena_printf("%s", build->name), NULL});
    if (!loading.was_used) {
        die(STATUS_FAILED, "the main() of %s returned without calling gb_main()", build->name);
    }
    return loading.status;
}

/* A study need not say how large its inputs are, but the worker holds them all already. */
double prepare_study_worker(const TryJob *job, Runner runner, const Pool *pool) {
    (void)runner;
    (void)pool;
    Confinement confinement = {.readable = words_of(job->options.inputs.items),
                               .needs_shared_memory = job->build->traits.uses_clangs_openmp};
    names_add(&confinement.readable, folder_of(job->build->folder));
    names_extend(&confinement.readable, confinement_of(job->build).readable.items);
    confine_worker(confinement);
    (void)fesetenv(&builds_mode);
    return MEMORY_LIMIT_BYTES + 3 * resident_bytes_of(getpid());
}
