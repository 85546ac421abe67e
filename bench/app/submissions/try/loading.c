#include "bench/app/submissions/try/loading.h"

#include "bench/app/submissions/build/build.h"
#include "bench/harness/base/system.h"
#include "bench/harness/library.h"

#include <dlfcn.h>

/* The file's own OpenMP runtime, which may be another compiler's, must serve all its calls. A
 * sanitizer forbids the flag for that. */
void load_function(const TryJob *job, const Submission *submission, int32_t threads) {
    const bool starts_threads = submission->traits.starts_threads;
    void *const library =
        setenv("OMP_NUM_THREADS", arena_printf("%d", threads), true) == 0
            ? dlopen(built_file(submission, PLAIN_BUILD),
                     RTLD_NOW | (GB_SANITIZED || !starts_threads ? 0 : RTLD_DEEPBIND))
            : NULL;
    if (!library || !job->exercise->bind(library)) {
        die(STATUS_FAILED, "cannot load %s: %s", submission->name, dlerror());
    }
}

static double largest_first(const void *of) {
    return -case_elements(of);
}

static gb_variant variant_for(const TryJob *job, const Submission *submission) {
    Names texts = {0};
    FOR_EACH(file, submission->files, submission->file_count) {
        names_add(&texts, file->text);
    }
    const char *const compiler = submission->compiler ? submission->compiler->version : "";
    return (gb_variant){submission->name,
                        arena_printf("%s, compiled by %s %s",
                                     submission->is_previous ? PREVIOUS_KIND : "your own code",
                                     compiler, submission->flags),
                        job->exercise->run,
                        .threaded = submission->traits.starts_threads,
                        .isa = submission->traits.isa,
                        .data = submission,
                        .source = names_join(&texts, "\n"),
                        .kind = submission->is_previous ? PREVIOUS_KIND : USERS_KIND};
}

/* The rungs, if there are any, are followed by each function, and the cases are the functions'
 * sizes. */
static gb_study study_of_functions(const TryJob *job) {
    const Exercise *const exercise = job->exercise;
    gb_study study = exercise->study(exercise, built_file(job->submissions.items, PLAIN_BUILD));
    gb_variant *variants = NULL;
    gb_case *cases = NULL;
    size_t variant_count = 0, case_count = 0;
    FOR_VARIANTS(rung, &study) {
        APPEND(variants, variant_count, *rung);
    }
    FOR_SUBMISSIONS(submission, &job->submissions) {
        if (is_ranked(submission) && submission->traits.form == FUNCTION) {
            const gb_case size = submission->traits.size;
            APPEND(variants, variant_count, variant_for(job, submission));
            APPEND(cases, case_count,
                   ((gb_case){size.rows, size.columns, .shape = exercise->full_case.shape}));
        }
    }
    sort_by(cases, case_count, sizeof *cases, largest_first);
    study.variants = variants;
    study.variant_count = variant_count;
    study.cases = cases;
    study.case_count = case_count;
    return study;
}

typedef struct {
    Submissions builds; /* of a study, as far as they compiled */
    size_t loaded;
    gb_study *studies;
    Program program;
    Status (*use)(const Program *program, void *state);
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
    const Submission *const build = &gathering->builds.items[gathering->loaded++];
    FOR_STUDIES(study, built) {
        add_build(gathering, study, build->variation);
    }
    if (gathering->loaded == 1) {
        gathering->program = (Program){NULL, gathering->program.study_count, built->compiler,
                                       build->flags, .optimised = built->optimised};
    }
    if (gathering->loaded < gathering->builds.count) {
        load_next(gathering);
    } else {
        gathering->program.studies = gathering->studies;
        gathering->was_used = true;
        gathering->status = gathering->use(&gathering->program, gathering->state);
    }
    return gathering->status;
}

static void load_next(Gathering *gathering) {
    const Submission *const build = &gathering->builds.items[gathering->loaded];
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
Status with_program(const TryJob *job, Status (*use)(const Program *program, void *state),
                    void *state) {
    if (job->exercise) {
        const Submission *const first = job->submissions.items;
        const gb_study study = study_of_functions(job);
        Program program = *job->options.selection.program;
        program.studies = &study;
        program.study_count = 1;
        if (!job->exercise->solve &&
            first->compiler) { /* nothing of gridbench's own build is timed */
            program = (Program){&study, 1, first->compiler->version, first->flags,
                                .optimised = !strstr(first->flags, "-O0")};
        }
        return use(&program, state);
    }
    Gathering gathering = {.use = use, .state = state};
    FOR_SUBMISSIONS(build, &job->submissions) {
        if (is_ranked(build) && build->traits.form == STUDY) {
            APPEND(gathering.builds.items, gathering.builds.count, *build);
        }
    }
    if (gathering.builds.count == 0) {
        return STATUS_FAILED;
    }
    load_next(&gathering);
    return gathering.status;
}
