#include "bench/app/submissions/try/timing_helper.h"

#include "bench/app/submissions/build/launching.h"
#include "bench/app/submissions/try/loading.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/measure/worker.h"

#include <sys/wait.h>
#include <unistd.h>

/* The job of the helper, for its workers. */
static const TryJob *current;
static bool *has_failed_to_load; /* which they share */

/* Rungs that only add threads say nothing on one thread. */
Plan plan_functions(const TryJob *job, const Arguments *arguments, Scope scope, bool for_profile) {
    scope.other_programs = job->other_builds;
    Plan plan = make_plan(arguments, scope);
    if (!job->exercise) {
        return plan;
    }
    const double seconds_for_stages = 0.05; /* which each worker runs for every input of the pool */
    FOR_CASES(planned, &plan) {
        size_t kept = 0;
        size_t functions = 0;
        double longest_stages = 0;
        FOR_EACH(entry, planned->entries, planned->entry_count) {
            const Runner runner = entry->runner;
            const Submission *const submission =
                is_users_kind(runner.variant->kind) ? runner.variant->data : NULL;
            const bool is_idle =
                runner.variant->only_threads && runner.threads == 1 && !job->options.names_variants;
            if (submission ? is_timed_at(job, submission, &planned->of) &&
                                 !(for_profile && submission->is_previous)
                           : !for_profile && !is_idle) {
                planned->entries[kept++] = *entry;
                functions += submission != NULL;
                longest_stages =
                    fmax(longest_stages, submission ? submission->traits.longest_stages : 0);
            }
        }
        planned->entry_count = functions ? kept : 0;
        planned->most_inputs = (size_t)fmin(1e6, fmax(1, seconds_for_stages / longest_stages));
    }
    drop_empty_cases(&plan);
    return plan;
}

static void note_failure_to_load(void) {
    *has_failed_to_load = true;
}

static double prepare_worker(Runner runner, const Pool *pool) {
    on_fatal_error(note_failure_to_load);
    const double most_memory = current->subject->prepare_worker(current, runner, pool);
    on_fatal_error(NULL);
    return most_memory;
}

void be_timing_helper(const TryJob *job, const char *folder, ProgramUse use) {
    Confinement confinement = {folder, COMMAND(scratch_path("")),
                               .needs_shared_memory = USES_CLANGS_OPENMP};
    FOR_SUBMISSIONS(submission, &job->submissions) {
        const Confinement own = confinement_of(submission);
        FOR_NAMES(path, own.readable) {
            if (!starts_with(path, scratch_path(""))) {
                names_add_once(&confinement.readable, path);
            }
        }
        confinement.needs_shared_memory |= own.needs_shared_memory;
    }
    const Names tools = names_split("valgrind,valgrind.bin,objdump,objcopy,llvm-mca");
    FOR_NAMES(tool, tools) {
        allow_tool(&confinement.readable, tool);
    }
    names_extend(&confinement.readable, job->options.inputs.items);

    /* Each entry holds two descriptors, and standard output may be a file of marks. */
    struct rlimit descriptors = {0};
    (void)getrlimit(RLIMIT_NOFILE, &descriptors);
    (void)setrlimit(RLIMIT_NOFILE, &(struct rlimit){descriptors.rlim_max, descriptors.rlim_max});
    if (dup2(STDERR_FILENO, STDOUT_FILENO) < 0 || !freopen("/dev/null", "r", stdin)) {
        die(STATUS_FAILED, "cannot prepare the timing's process");
    }
    confine(&confinement);
    current = job;
    has_failed_to_load = checked(share_memory(sizeof(bool)));
    on_worker_start(prepare_worker);
    const Status status = job->subject->with_program(job, use, (void *)job);
    if (*has_failed_to_load && !interrupted()) {
        (void)unlink(scratch_path(RUN_FILE)); /* its faults are gridbench's own */
    }
    end_helper(status);
}

const char *make_helpers_folder(void) {
    return make_unique_folder(scratch_path(""), "timing-");
}

/* Confining a helper gives it a new folder inside this one. */
const char *helpers_file(const char *folder, const char *name) {
    const Names own = list_folder(folder, "*");
    const char *const path = own.count ? arena_printf("%s/%s", own.items[0], name) : NULL;
    return path && access(path, R_OK) == 0 ? path : NULL;
}

int await_timing_helper(pid_t helper) {
    int status = 0;
    (void)wait_for_helper(helper, &status);
    if (WIFEXITED(status) && WEXITSTATUS(status) == STATUS_BAD_USAGE) {
        abandon();
        exit(STATUS_BAD_USAGE); /* it has said why */
    }
    return status;
}

const char *ending_outside_calls(int status) {
    return arena_printf("the timing ended with signal %d (%s) outside any timed call, as in the "
                        "code that makes the inputs",
                        WTERMSIG(status), strsignal(WTERMSIG(status)));
}

const char *ask_helper(const TryJob *job, ProgramUse use, const char *name, int *status) {
    const char *const folder = make_helpers_folder();
    const pid_t helper = start_helper();
    if (helper == 0) {
        be_timing_helper(job, folder, use);
    }
    *status = await_timing_helper(helper);
    end_children();
    if (WIFSIGNALED(*status)) {
        say("%s", ending_outside_calls(*status));
        return NULL;
    }
    return helpers_file(folder, name);
}
