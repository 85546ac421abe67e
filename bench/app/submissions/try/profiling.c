#include "bench/app/submissions/try/profiling.h"

#include "bench/app/submissions/try/loading.h"
#include "bench/app/submissions/try/parts.h"
#include "bench/app/submissions/try/timing_helper.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/commands/simulate.h"
#include "bench/harness/results/formats.h"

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
    if (plan.count == 0) {
        return STATUS_OK; /* the options choose only from other builds */
    }
    Profile profile = {0};
    (void)profile_plan(&arguments, &plan, &profile); /* the verdicts stand without it */
    Output output = output_open(scratch_path(PROFILE_FILE));
    write_profile_json(output.stream, &profile);
    output_commit(&output);
    return STATUS_OK;
}

Profile profile_functions(const TryJob *job) {
    Profile profile = {0};
    const Parts parts = parts_of(job);
    FOR_EACH(part, parts.items, parts.count) {
        const char *const path =
            interrupted() ? NULL : ask_helper(part, profile_program, PROFILE_FILE, &(int){0});
        if (path) {
            (void)merge_profile(&profile, path);
        }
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
    job->build = build_of_variant(job, option_text(&job->options.selection, "variant", ""));
    return job->subject->with_program(job, simulate_program, job);
}
