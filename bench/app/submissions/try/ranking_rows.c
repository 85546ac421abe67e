/* The ranking as rows, for a script or a spreadsheet. */
#include "bench/app/submissions/try/ranking.h"

#include "bench/app/submissions/try/gate.h"
#include "bench/harness/report/views.h"

static const char *kind_of(const Submission *submission) {
    return !submission               ? variant_kind.name
           : submission->is_previous ? "previous"
                                     : submission->traits.kind->name;
}

static void add_timing(json_t *row, const Results *run, const Record *record) {
    json_put(row, "input", json_text(case_text(record)));
    json_put(row, "threads", json_integer(record->threads));
    json_put_number(row, "speedup", record->metrics.speedup);
    json_put_number(row, "bytes_per_second", record->metrics.bytes_per_second);
    json_put_number(row, "working_set_bytes", working_set_of(record));
    const ProfileEntry *const like =
        first_profile(&run->profile, record->problem, case_text(record));
    const ProfileEntry *const entry = like && same_text(like->input, case_text(record))
                                          ? profile_of(&run->profile, like, record->variant)
                                          : NULL;
    if (entry) {
        json_t *const profile = describe_profile_entry(entry);
        (void)json_object_update_missing(row, profile);
        json_decref(profile);
    }
}

/* Either of `submission` and `record` may be NULL. */
static json_t *describe_row(const Submission *submission, const Record *record,
                            const Results *run) {
    Record untimed = blank_record("", submission ? submission->name : record->variant);
    untimed.status = SKIPPED;
    untimed.reason = verdict_name(record ? verdict_for_fault(record->fault.kind) : ACCEPTED);
    json_t *const row = describe_timing(record && record->status == TIMED ? record : &untimed);
    json_put(row, "kind", json_text(kind_of(submission)));
    if (record) {
        json_put(
            row, "isa",
            json_text(submission && !submission->study ? submission->traits.isa : record->isa));
        add_timing(row, run, record);
    }
    if (submission) {
        /* A study's variant has no other limit than the timing's budget. */
        const bool is_skipped = record && record->status == SKIPPED;
        Finding finding = submission->finding;
        if (is_skipped && submission->study) {
            finding.verdict = TOO_SLOW;
        }
        if (is_skipped && !finding.detail) {
            finding.detail = record->reason;
        }
        json_put(row, "file", json_text(submission->path));
        if (submission->traits.preparing_seconds > 0) {
            json_put_number(row, "prepare_seconds", submission->traits.preparing_seconds);
        }
        describe_finding(&finding, row);
    }
    return row;
}

/* Of a race, gridbench's own programs get no rows. */
static void add_rows(json_t *rows, const TryJob *job, const Results *run, bool are_processes,
                     bool *has_row) {
    FOR_SPANS(in_case, first_case, are_processes ? raced_records(run) : all_records(run)) {
        const Group ranking = rank_records(in_case);
        FOR_MEMBERS(record, ranking) {
            const Submission *const submission = submission_of(job, record);
            const bool takes_size =
                record->status != SKIPPED || record->exceeds > 0 || are_processes;
            if (submission ? !is_ranked(submission) || !takes_size
                           : are_processes || record->status == SKIPPED) {
                continue;
            }
            json_t *const row = describe_row(submission, record, run);
            const Change change = change_from_reference(job, in_case, record);
            if (change.verdict) {
                json_put(row, "regression", json_boolean(change.fails));
            }
            json_push(rows, row);
            if (submission) {
                has_row[submission - job->submissions.items] = true;
            }
        }
    }
}

json_t *describe_ranking(const TryJob *job, const Results *run) {
    json_t *const rows = checked(json_array());
    bool *const has_row = arena_calloc(job->submissions.count, sizeof(bool));
    add_rows(rows, job, run, false, has_row);
    add_rows(rows, job, run, true, has_row);
    FOR_SUBMISSIONS(submission, &job->submissions) {
        const bool needs_row = !is_ranked(submission) || submission->traits.kind != &study_kind;
        if (!has_row[submission - job->submissions.items] && needs_row &&
            !submission->is_previous) {
            json_push(rows, describe_row(submission, NULL, run));
        }
    }
    return rows;
}
