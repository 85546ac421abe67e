#include "bench/app/submissions/try/loading.h"

#include "bench/app/submissions/build/launching.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/system.h"

#include <dlfcn.h>

/* The file's own OpenMP runtime, which may be another compiler's, must serve all its calls. A
 * sanitizer forbids the flag for that. */
void *load_build(const Submission *submission) {
    const bool may_start_threads =
        submission->traits.starts_threads || submission->traits.has_prebuilt_parts;
    const int binding = may_start_threads && !GB_SANITIZED ? RTLD_DEEPBIND : 0;
    void *const library = dlopen(built_file(submission, PLAIN_BUILD), RTLD_NOW | binding);
    if (!library) {
        die(STATUS_FAILED, "cannot load %s: %s", submission->name, dlerror());
    }
    return library;
}

void *load_function(const Submission *submission, int32_t threads) {
    if (setenv("OMP_NUM_THREADS", arena_printf("%d", threads), true) != 0) {
        die(STATUS_FAILED, "out of memory");
    }
    return load_build(submission);
}

static double largest_first(const void *of) {
    return -case_elements(of);
}

/* A library may start threads of its own. It gets more than one CPU only if --threads asks for
 * that. */
static bool has_libraries(const Submission *submission) {
    return submission->traits.has_prebuilt_parts || matches(submission->flags, " -l[^m]| -lm[^ ]");
}

static gb_variant variant_for(const TryJob *job, const Submission *submission) {
    Names texts = {0};
    FOR_FILES(file, submission->files) {
        names_add(&texts, file->text);
    }
    const char *const compiler = submission->compiler ? submission->compiler->version : "";
    return (gb_variant){submission->name,
                        arena_printf("%s, compiled by %s %s",
                                     submission->is_previous ? PREVIOUS_KIND : "your own code",
                                     compiler, submission->flags),
                        job->exercise->run,
                        .threaded = submission->traits.starts_threads ||
                                    (job->options.names_threads && has_libraries(submission)),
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
        if (is_ranked(submission) && submission->traits.kind->is_function) {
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

Status with_functions(const TryJob *job, ProgramUse use, void *state) {
    const Submission *const first = job->submissions.items;
    const gb_study study = study_of_functions(job);
    Program program = *job->options.selection.program;
    program.studies = &study;
    program.study_count = 1;
    if (!job->subject->has_rungs &&
        first->compiler) { /* nothing of gridbench's own build is timed */
        program = (Program){&study, 1, first->compiler->version, first->flags,
                            .optimised = !strstr(first->flags, "-O0")};
    }
    return use(&program, state);
}

void confine_worker(Confinement confinement) {
    confinement.folder = scratch_path("");
    confinement.needs_shared_memory |= USES_CLANGS_OPENMP;
    confine(&confinement);
}

double prepare_function_worker(const TryJob *job, Runner runner, const Pool *pool) {
    if (!is_users_kind(runner.variant->kind)) {
        return 0; /* a rung */
    }
    confine_worker(confinement_of(runner.variant->data));
    void *const library = load_function(runner.variant->data, runner.threads);
    if (!freopen("/dev/null", "w", stdout)) {
        die(STATUS_FAILED, "cannot open /dev/null");
    }
    job->exercise->bind(library, pool);
    if (!freopen("/dev/null", "w", stderr)) {
        die(STATUS_FAILED, "cannot open /dev/null");
    }
    return MEMORY_LIMIT_BYTES + 3 * fmax(0, pool_mean(pool, pool->study->bytes));
}
