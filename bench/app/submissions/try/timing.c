#include "bench/app/submissions/try/timing.h"

#include "bench/app/submissions/try/study_timing.h"
#include "bench/app/submissions/try/timing_helper.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/results/formats.h"

#include <sys/wait.h>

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
    if (plan.count == 0) {
        return STATUS_OK; /* the options choose only from other builds */
    }
    return time_plan(&arguments, &plan, method, job->turns,
                     &(Destination){scratch_path(RUN_FILE), .format = JSON}, &(Results){0});
}

Status time_functions(TryJob *job, Results *run) {
    *run = (Results){0};
    const Parts parts = parts_of(job);
    if (parts.count != 1) {
        return parts.count ? time_in_turns(job, parts, time_program, run) : STATUS_OK;
    }
    int status = 0;
    const char *const path = ask_helper(parts.items, time_program, RUN_FILE, &status);
    if (!path || read_results(path, run)) {
        stop_if_interrupted();
        say("nothing could be timed");
        return STATUS_FAILED;
    }
    return (Status)WEXITSTATUS(status);
}
