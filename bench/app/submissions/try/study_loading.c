#include "bench/app/submissions/try/study_loading.h"

#include "bench/app/submissions/try/loading.h"
#include "bench/harness/base/files.h"
#include "bench/harness/library.h"

#include <dlfcn.h>
#include <fenv.h>

/* A build may set the floating-point mode as it loads, as one with -Ofast does. Each build's mode
 * is kept here, by its place in the job, and holds only in its own workers. */
static fenv_t *modes;

typedef struct {
    const TryJob *job;
    const Submission **builds; /* as far as they compiled */
    size_t build_count, loaded;
    gb_study *studies;
    Program program;
    ProgramUse use;
    void *state;
    Status status;
    bool was_used;
} Gathering;

/* A later build's variants join the study of their name, and are told apart by what varies. */
static void add_build(Gathering *gathering, const gb_study *built, const char *variation) {
    gb_study *study = NULL;
    FOR_EACH(known, gathering->studies, gathering->program.study_count) {
        study = same_text(known->name, built->name) ? known : study;
    }
    if (!study) {
        APPEND(gathering->studies, gathering->program.study_count, *built);
        study = &gathering->studies[gathering->program.study_count - 1];
        study->variants = NULL;
        study->variant_count = 0;
    }
    gb_variant *variants = (gb_variant *)study->variants;
    FOR_VARIANTS(variant, built) {
        gb_variant named = *variant;
        named.name = arena_printf("%s%s", variant->name, variation);
        named.builds_on =
            variant->builds_on ? arena_printf("%s%s", variant->builds_on, variation) : NULL;
        APPEND(variants, study->variant_count, named);
    }
    study->variants = variants;
}

static void load_next(Gathering *gathering);

static Status receive_studies(const Program *built, void *state) {
    Gathering *const gathering = state;
    const Submission *const build = gathering->builds[gathering->loaded++];
    (void)fegetenv(&modes[build - gathering->job->submissions.items]);
    (void)fesetenv(FE_DFL_ENV);
    FOR_STUDIES(study, built) {
        add_build(gathering, study, build->variation);
    }
    if (gathering->loaded == 1) {
        gathering->program = (Program){NULL, gathering->program.study_count, built->compiler,
                                       build->flags, .optimised = built->optimised};
    }
    if (gathering->loaded < gathering->build_count) {
        load_next(gathering);
    } else {
        gathering->program.studies = gathering->studies;
        gathering->was_used = true;
        gathering->status = gathering->use(&gathering->program, gathering->state);
    }
    return gathering->status;
}

static void load_next(Gathering *gathering) {
    const Submission *const build = gathering->builds[gathering->loaded];
    void *const library = dlopen(built_file(build, PLAIN_BUILD), RTLD_NOW);
    int (*start)(int argc, char **argv) = NULL;
    if (!library || !(*(void **)&start = dlsym(library, "main"))) {
        die(STATUS_FAILED, "cannot load %s: %s", build->name, dlerror());
    }
    intercept_studies(receive_studies, gathering);
    (void)start(1, (char *[]){arena_printf("%s", build->name), NULL});
    if (!gathering->was_used) {
        die(STATUS_FAILED, "the main() of %s returned without calling gb_main()", build->name);
    }
}

/* Each build's main() runs until it calls gb_main(), since its studies may live on its stack. */
Status with_studies(const TryJob *job, ProgramUse use, void *state) {
    Gathering gathering = {.job = job, .use = use, .state = state};
    gathering.builds = arena_calloc(job->submissions.count, sizeof(Submission *));
    modes = arena_calloc(job->submissions.count, sizeof *modes);
    FOR_SUBMISSIONS(build, &job->submissions) {
        if (is_ranked(build) && build->traits.kind == &study_kind) {
            gathering.builds[gathering.build_count++] = build;
        }
    }
    if (gathering.build_count == 0) {
        return STATUS_FAILED;
    }
    load_next(&gathering);
    return gathering.status;
}

/* A variant's name ends with what tells its build from the others. */
const Submission *build_of_variant(const TryJob *job, const char *name) {
    const Submission *found = NULL;
    FOR_SUBMISSIONS(build, &job->submissions) {
        if (build->traits.kind == &study_kind && build->traits.has_build[PLAIN_BUILD] &&
            ends_with(name, build->variation) &&
            (!found || strlen(build->variation) > strlen(found->variation))) {
            found = build;
        }
    }
    return found;
}

double prepare_study_worker(const TryJob *job, Runner runner, const Pool *pool) {
    (void)pool;
    const Submission *const build = build_of_variant(job, runner.variant->name);
    Confinement confinement = {.readable = words_of(job->options.inputs.items),
                               .needs_shared_memory =
                                   job->submissions.items->traits.uses_clangs_openmp};
    names_add(&confinement.readable, folder_of(job->submissions.items->folder));
    confine_worker(confinement);
    if (build) {
        (void)fesetenv(&modes[build - job->submissions.items]);
    }
    return 0;
}
