#include "bench/app/submissions/try/study_timing.h"

#include "bench/app/submissions/try/helpers.h"
#include "bench/app/submissions/try/timing_helper.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/commands/commands.h"
#include "bench/harness/commands/pacing.h"
#include "bench/harness/measure/other_programs.h"
#include "bench/harness/measure/quiet/lookout.h"
#include "bench/harness/results/formats.h"
#include "bench/harness/results/joining.h"

#include <sys/wait.h>

#define OUTPUTS_FILE "outputs"

/* In a helper */

typedef struct {
    TurnPipes pipes;
    const Names *folders; /* of all the helpers */
    size_t place;         /* of this one among them */
    size_t cases_done;
} Follower;

/* Builds may differ in their cases, so the turns go by a case's number. */
static void await_own_turn(const Follower *follower, size_t round, uint64_t turn) {
    await_turn(follower->pipes, arena_printf("case %zu", follower->cases_done + 1), round, turn);
}

static void before_slice(void *follower, const TimedCase *timed, uint64_t turn) {
    await_own_turn(follower, timed->rounds_done, turn);
}

/* These two turns come after every round. So all files are written before any is read, and all are
 * read before the next case replaces one. */
static void after_case(void *state, TimedCase *timed, json_t *context) {
    (void)context;
    Follower *const follower = state;
    const char *const name = timed->planned->name;
    await_own_turn(follower, AFTER_ALL_ROUNDS, 0);
    publish_outputs(&timed->check, name, scratch_path(OUTPUTS_FILE));
    await_own_turn(follower, AFTER_ALL_ROUNDS, 1);
    for (size_t other = 0; other < follower->folders->count && !interrupted(); other++) {
        const char *const path = helpers_file(follower->folders->items[other], OUTPUTS_FILE);
        if (path && other != follower->place) {
            check_against_published(&timed->check, name, path, other < follower->place);
        }
    }
    follower->cases_done++;
}

static _Noreturn void follow(TryJob *part, Follower follower, ProgramUse time) {
    fall_silent(); /* or each warning would come once for each build */
    part->turns = (Observer){.before_slice = before_slice,
                             .after_case = after_case,
                             .state = &follower,
                             .case_by_case = true};
    be_timing_helper(part, follower.folders->items[follower.place], time);
}

/* In gridbench's own process */

/* Returns each helper's status, as waitpid() gives it. */
static int *run_in_turns(Parts parts, const Names *folders, ProgramUse time) {
    Paced *const paced = arena_calloc(parts.count, sizeof *paced);
    pid_t *const helpers = arena_calloc(parts.count, sizeof *helpers);
    int *const statuses = arena_calloc(parts.count, sizeof *statuses);
    open_lookout(); /* which the helpers share, so that they agree on what is quiet */
    for (size_t place = 0; place < parts.count; place++) {
        TurnPipes pipes;
        paced[place] = open_pacing(&pipes);
        helpers[place] = start_helper();
        if (helpers[place] == 0) {
            close_pacing(paced, place + 1);
            follow(&parts.items[place],
                   (Follower){.pipes = pipes, .folders = folders, .place = place}, time);
        }
        await_first_request(&paced[place], pipes);
        if (!paced[place].in_case) { /* a bad option need not be refused by every build */
            statuses[place] = await_timing_helper(helpers[place]);
            helpers[place] = 0;
        }
    }
    grant_turns(paced, parts.count, &(uint64_t){parts.items->options.seed});
    for (size_t place = 0; place < parts.count; place++) {
        statuses[place] = helpers[place] ? await_timing_helper(helpers[place]) : statuses[place];
    }
    end_children();
    return statuses;
}

static void blame_for_crash(TryJob *job, const Submission *build, int status) {
    Finding *const finding = &job->submissions.items[build - job->submissions.items].finding;
    *finding = (Finding){CRASH, .detail = ending_outside_calls(status)};
    clear_progress();
    fprintf(findings_stream(job), "%s\n", finding_sentence(build->name, finding));
}

Status time_in_turns(TryJob *job, Parts parts, ProgramUse time, Results *run) {
    Names folders = {0};
    while (folders.count < parts.count) {
        names_add(&folders, make_helpers_folder());
    }
    const int *const statuses = run_in_turns(parts, &folders, time);
    Results *runs = NULL;
    size_t run_count = 0;
    bool has_failed = false;
    for (size_t place = 0; place < parts.count; place++) {
        const int status = statuses[place];
        const char *const path = helpers_file(folders.items[place], RUN_FILE);
        Results own;
        if (WIFSIGNALED(status) && !interrupted()) {
            blame_for_crash(job, parts.items[place].build, status);
        } else if (path && !read_results(path, &own)) {
            APPEND(runs, run_count, own);
        }
        has_failed |= !WIFEXITED(status) || WEXITSTATUS(status) == STATUS_FAILED;
    }
    if (run_count == 0) {
        stop_if_interrupted();
        if (!has_failed) {
            refuse_empty_plan(&job->options.selection);
        }
        say("nothing could be timed");
        return STATUS_FAILED;
    }
    *run = join_runs(runs, run_count);
    FOR_JSON(warning, json_object_get(run->context, "warnings")) {
        say("warning: %s", json_string_value(warning));
    }
    return conclude_run(run, has_failed);
}
