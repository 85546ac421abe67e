#include "bench/app/submissions/try/program_timing.h"

#include "bench/app/submissions/build/launching.h"
#include "bench/app/submissions/check/test_run.h"
#include "bench/app/submissions/race/race_entries.h"
#include "bench/harness/base/files.h"
#include "bench/harness/results/ladder.h"

static void add_program(const TryJob *job, Racers *racers, const Submission *submission,
                        const void *input) {
    Launch *const program = launch_for(submission, job->exercise, PLAIN_BUILD);
    Confinement confinement = program->confinement;
    confinement.folder = scratch_path("races");
    confinement.has_one_cpu = submission->traits.starts_threads;
    names_add(&confinement.readable, race_input_path());
    Record *const record =
        add_racer(racers, submission->name, fed_command(racers, &confinement, program->words));
    const size_t mark = arena_mark();
    const Verdict verdict = run_input(job->exercise, program, input).finding.verdict;
    arena_rewind(mark);
    if (verdict == TIME_OUT && job->options.names_sizes) {
        leave_out_racer(record);
    } else if (verdict != ACCEPTED) {
        reject_racer(record, verdict);
    }
}

static void race_at(const TryJob *job, gb_case of, Results *run) {
    Racers racers = {job->exercise, of, .limit = 15, .may_lack_hyperfine = true};
    void *const input = timed_input(job, &of, 0);
    FOR_SUBMISSIONS(submission, &job->submissions) {
        if (submission->traits.kind == &program_kind && is_timed_at(job, submission, &of)) {
            add_program(job, &racers, submission, input);
        }
    }
    make_folders(scratch_path("races"));
    const Confinement confinement = {scratch_path("races"), .needs_shared_memory = true};
    if (!race_beside_yardsticks(&racers, &confinement, input, FEWEST_FOR_A_GATE)) {
        die(STATUS_FAILED, "nothing was timed");
    }
    job->exercise->destroy(input);
    remove_tree(scratch_path("races"));
    FOR_EACH(record, racers.records, racers.count) {
        record->shape = valid_text(of.shape);
        APPEND(run->raced, run->raced_count, *record);
    }
}

void time_programs(const TryJob *job, Results *run) {
    FOR_CASES(planned, &job->named_cases) {
        FOR_SUBMISSIONS(submission, &job->submissions) {
            Record like = blank_record(job->exercise->name, "");
            like.shape = valid_text(planned->of.shape);
            like.rows = job->options.names_sizes ? planned->of.rows : submission->traits.size.rows;
            like.columns =
                job->options.names_sizes ? planned->of.columns : submission->traits.size.columns;
            if (submission->traits.kind == &program_kind && is_ranked(submission) &&
                !matching_case(raced_records(run), &like).begin) {
                race_at(job, (gb_case){like.rows, like.columns, .shape = planned->of.shape}, run);
            }
        }
    }
}
