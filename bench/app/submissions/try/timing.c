#include "bench/app/submissions/try/timing.h"

#include "bench/app/submissions/build/launching.h"
#include "bench/app/submissions/try/loading.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/commands/simulate.h"
#include "bench/harness/measure/worker.h"
#include "bench/harness/results/formats.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

/* The job of the helper, for its workers. */
static const TryJob *current;
static bool *has_failed_to_load; /* which they share */

/* Keeps each function in the cases that it is timed at, and drops the cases that then have none.
 * Rungs that only add threads say nothing on one thread. */
static Plan plan_functions(const TryJob *job, const Arguments *arguments, Scope scope,
                           bool for_profile) {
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

static Status time_program(const Program *program, void *state) {
    const TryJob *const job = state;
    Arguments arguments = job->options.selection;
    arguments.program = program;
    bool has_teams = !job->exercise || job->options.names_threads;
    double slowest = 0;
    FOR_SUBMISSIONS(submission, &job->submissions) {
        if (is_ranked(submission) && submission->traits.kind->is_library) {
            has_teams |= submission->traits.starts_threads;
            slowest = fmax(slowest, submission->traits.seconds);
        }
    }
    Plan plan = plan_functions(
        job, &arguments, (Scope){.widest_only = job->exercise != NULL, .one_thread = !has_teams},
        false);
    const bool is_gate = !isnan(job->options.threshold);
    const size_t fewest = is_gate ? FEWEST_FOR_A_GATE : FEWEST_FOR_INTERVAL;
    Method method = job->exercise ? brief_method(&arguments, &plan, slowest > 0.08 ? fewest : 10)
                                  : choose_method(&arguments, &plan);
    if (is_gate) {
        method.fewest_quiet_rounds = FEWEST_FOR_A_GATE;
    }
    return time_plan(&arguments, &plan, method,
                     &(Destination){scratch_path("run.json"), .format = JSON}, &(Results){0});
}

/* What a fresh process needs to know of the builds. */
static const char *write_built(const TryJob *job) {
    json_t *const builds = checked(json_array());
    const gb_case full = job->exercise ? job->exercise->full_case : (gb_case){0};
    FOR_SUBMISSIONS(submission, &job->submissions) {
        if (is_ranked(submission) && submission->traits.kind == job->subject->kind) {
            json_push(builds, json_pack("{ss so so ss sI sI}", "name", submission->name,
                                        "variation", json_text(submission->variation), "folder",
                                        json_text(submission->folder), "isa",
                                        submission->traits.isa, "rows", (json_int_t)full.rows,
                                        "columns", (json_int_t)full.columns));
        }
    }
    Output output = output_open(scratch_path("built.json"));
    write_json_value(output.stream, builds, 0);
    output_commit(&output);
    return scratch_path("built.json");
}

static Status profile_program(const Program *given, void *state) {
    const TryJob *const job = state;
    const char *const subject = !job->exercise ? STUDY_OPERAND
                                : job->exercise->path
                                    ? arena_printf("./%s", basename(job->exercise->path))
                                    : job->exercise->name;
    Program program = *given;
    program.restart = COMMAND("try", arena_printf("--built=%s", write_built(job)), subject).items;
    /* The sources are at hand, while their files may not be read. */
    EmbeddedFile *sources = NULL;
    size_t count = 0;
    FOR_SUBMISSIONS(submission, &job->submissions) {
        FOR_EACH(file, submission->files.items,
                 submission->is_previous ? 0 : submission->files.count) {
            APPEND(sources, count, ((EmbeddedFile){file->path, .bytes = file->text}));
        }
    }
    APPEND(sources, count, (EmbeddedFile){0});
    program.sources = sources;
    Arguments arguments = job->options.selection;
    arguments.program = &program;
    const Plan plan = plan_functions(job, &arguments, profile_scope(!job->exercise), true);
    Profile profile = {0};
    (void)profile_plan(&arguments, &plan, &profile); /* the verdicts stand without it */
    Output output = output_open(scratch_path(PROFILE_FILE));
    write_profile_json(output.stream, &profile);
    output_commit(&output);
    return STATUS_OK;
}

static _Noreturn void be_helper(const TryJob *job, const char *folder, ProgramUse use) {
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
        (void)unlink(scratch_path("run.json")); /* its faults are gridbench's own */
    }
    end_helper(status);
}

/* Returns the file of that name that the helper left, or NULL. */
static const char *ask_helper(const TryJob *job, ProgramUse use, const char *name, int *status) {
    const char *const folder = make_unique_folder(scratch_path(""), "timing-");
    const pid_t helper = start_helper();
    if (helper == 0) {
        be_helper(job, folder, use);
    }
    (void)wait_for_helper(helper, status);
    end_children();
    if (WIFEXITED(*status) && WEXITSTATUS(*status) == STATUS_BAD_USAGE) {
        abandon();
        exit(STATUS_BAD_USAGE); /* it has said why */
    }
    if (WIFSIGNALED(*status)) {
        say("the timing ended with signal %d (%s) outside any timed call, as in the code that "
            "makes the inputs",
            WTERMSIG(*status), strsignal(WTERMSIG(*status)));
    }
    const Names own = list_folder(folder, "*");
    const char *const path = own.count ? arena_printf("%s/%s", own.items[0], name) : NULL;
    return path && access(path, R_OK) == 0 && !WIFSIGNALED(*status) ? path : NULL;
}

static bool has_functions(const TryJob *job) {
    FOR_SUBMISSIONS(submission, &job->submissions) {
        if (is_ranked(submission) && submission->traits.kind->is_library) {
            return true;
        }
    }
    return false;
}

Status time_functions(const TryJob *job, Results *run) {
    *run = (Results){0};
    if (!has_functions(job)) {
        return STATUS_OK;
    }
    int status = 0;
    const char *const path = ask_helper(job, time_program, "run.json", &status);
    if (!path || read_results(path, run)) {
        stop_if_interrupted();
        say("nothing could be timed");
        return STATUS_FAILED;
    }
    return (Status)WEXITSTATUS(status);
}

Profile profile_functions(const TryJob *job) {
    Profile profile = {0};
    const char *const path =
        has_functions(job) ? ask_helper(job, profile_program, PROFILE_FILE, &(int){0}) : NULL;
    if (path) {
        (void)merge_profile(&profile, path);
    }
    return profile;
}

static Status simulate_program(const Program *program, void *state) {
    const TryJob *const job = state;
    Arguments arguments = job->options.selection;
    arguments.program = program;
    FOR_SUBMISSIONS(submission, &job->submissions) {
        if (job->exercise && same_text(submission->name, option_text(&arguments, "variant", ""))) {
            job->exercise->bind(load_function(submission, 1), NULL);
        }
    }
    return be_simulated(&arguments);
}

Status simulate_function(TryJob *job, const char *built) {
    const json_t *const builds = arena_json(json_load_file(built, 0, NULL));
    FOR_JSON(build, builds) {
        const gb_case full = {(int64_t)number_in(build, "rows"),
                              .columns = (int64_t)number_in(build, "columns")};
        Submission submission = {
            text_in(build, "name"), .variation = text_in(build, "variation"), .flags = "",
            .folder = text_in(build, "folder"),
            .traits = {.kind = job->subject->kind, .size = full, .has_build[PLAIN_BUILD] = true}};
        snprintf(submission.traits.isa, sizeof submission.traits.isa, "%s", text_in(build, "isa"));
        APPEND(job->submissions.items, job->submissions.count, submission);
        if (job->exercise) {
            job->exercise->full_case.rows = full.rows;
            job->exercise->full_case.columns = full.columns;
        }
    }
    return job->subject->with_program(job, simulate_program, job);
}
