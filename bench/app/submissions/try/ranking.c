#include "bench/app/submissions/try/ranking.h"

#include "bench/app/submissions/try/attempts.h"
#include "bench/app/submissions/try/rates.h"
#include "bench/harness/base/text/units.h"
#include "bench/harness/report/findings.h"
#include "bench/harness/report/views.h"

enum { MOST_SENTENCES = 4 };

static Record failure_record(const Record *like, const Submission *submission) {
    Record record = blank_record(
        like->problem, arena_printf("%s/%s/%s/%s/%s/threads:1", like->problem, submission->name,
                                    submission->traits.isa, like->shape, size_label(like)));
    record.variant = submission->name;
    record.isa = submission->traits.isa;
    record.shape = like->shape;
    record.rows = like->rows;
    record.columns = like->columns;
    record.status = FAILED;
    record.reason = verdict_name(submission->finding.verdict);
    return record;
}

void strike_failures(const TryJob *job, Results *run) {
    Record *records = NULL;
    size_t count = 0;
    FOR_SPANS(in_case, first_case, all_records(run)) {
        FOR_RECORDS(record, in_case) {
            const Submission *const submission = submission_of(job, record);
            if (!submission || is_ranked(submission)) {
                APPEND(records, count, *record);
            } else if (submission->study) {
                APPEND(records, count, failure_record(record, submission));
                records[count - 1].name = record->name;
            }
        }
        if (!job->exercise || in_case.begin != run->records) {
            continue;
        }
        json_t *const kinds = json_object_get(
            json_object_get(json_object_get(run->context, "studies"), job->exercise->name),
            "kinds");
        FOR_SUBMISSIONS(submission, &job->submissions) {
            if (!is_ranked(submission) && !submission->is_previous && kinds) {
                APPEND(records, count, failure_record(in_case.begin, submission));
                json_put(kinds, submission->name, json_text(USERS_KIND));
            }
        }
    }
    run->records = records;
    run->count = count;
    compare_within_cases(records, count);
}

/* The next idea is that of the slowest rung that is clearly faster. */
static void print_position(const TryJob *job, const Results *run, Group ranking,
                           const Record *own) {
    const Record *best = NULL;
    const Record *ahead = NULL;
    const Record *behind = NULL;
    const Record *next = NULL;
    for (size_t place = ranking.count; place-- > 0;) {
        const Record *const rung = ranking.records[place];
        if (rung->status != TIMED || submission_of(job, rung) ||
            (own->threads == 1 && !is_serial(rung))) {
            continue;
        }
        const double lead = speedup_over(own, rung).value;
        best = rung;
        if (lead <= 1) {
            behind = rung;
        } else if (!ahead) {
            ahead = rung;
        }
        if (!next && lead > 1.3 && *rung->builds_on && is_serial(rung)) {
            next = rung;
        }
    }
    if (!best) {
        return;
    }
    const char *const place =
        ahead && behind ? arena_printf("lies between %s and %s", behind->variant, ahead->variant)
        : ahead ? arena_printf("is behind every rung, of which %s is the nearest", ahead->variant)
                : "is ahead of every rung in the table";
    write_paragraph(stdout, &console_style, "%s %s. %s.", own->variant, place,
                    pace_text("It", speedup_over(best, own),
                              arena_printf("%s, the best rung here", best->variant)));
    if (next && lone_file(job)) {
        write_paragraph(stdout, &console_style,
                        "The next idea to try is that of %s: %s. docs/%s.md explains it.",
                        next->variant, study_text(run, next->problem, "ideas", next->variant),
                        own->problem);
    }
}

/* Work that is moved into prepare() or make() leaves the timer, but must not go unseen. */
static void print_moved_work(const TryJob *job, Span in_case) {
    const Submission *const reference = job->submissions.items;
    const Record *const usual = builds_named(in_case, reference->name).begin;
    FOR_SUBMISSIONS(submission, &job->submissions) {
        const double own = submission->traits.preparing_seconds;
        const double other = reference->traits.preparing_seconds;
        const bool matters =
            usual && fabs(own - other) > fmax(2e-5, 0.1e-9 * usual->metrics.real_time);
        if (matters && is_ranked(submission) && !submission->is_previous &&
            fmax(own, other) > 2 * fmin(own, other) &&
            submission->traits.size.rows == reference->traits.size.rows) {
            write_paragraph(
                stdout, &console_style,
                "Outside the timer, make() and prepare() take %s with %s, and %s with %s.",
                time_text(1e9 * own), submission->name, time_text(1e9 * other), reference->name);
        }
    }
}

static void print_progress(const TryJob *job, Span in_case) {
    const Submission *const file = lone_file(job), *const last =
                                                       &job->submissions
                                                            .items[job->submissions.count - 1];
    const Record *const now = file && last->is_previous ? find_rung(in_case, file->name) : NULL;
    const Record *const before = now ? builds_named(in_case, last->name).begin : NULL;
    if (before && before->status == TIMED) {
        write_paragraph(stdout, &console_style, "%s.",
                        pace_text(file->name, speedup_over(before, now), "your last attempt"));
    } else if (before && before->exceeds > now->metrics.real_time) {
        write_paragraph(stdout, &console_style,
                        "%s is more than %s faster than your last attempt, which is too slow to "
                        "time at this size.",
                        file->name, ratio_text(before->exceeds / now->metrics.real_time));
    }
}

static void print_case(const TryJob *job, const Results *run, Span in_case, bool are_processes) {
    Record *shown = NULL;
    size_t count = 0, sentences = 0;
    Names own = {0};
    FOR_RECORDS(record, in_case) {
        const Submission *const submission = submission_of(job, record);
        if (!submission || is_ranked(submission)) {
            APPEND(shown, count, *record);
            NAMES_ADD(&own, submission && job->subject->has_rungs && !submission->is_previous
                                ? record->variant
                                : NULL);
        }
    }
    write_heading(
        stdout, &console_style, 4, "%s %s, %s", in_case.begin->problem, case_text(in_case.begin),
        are_processes ? "whole processes, with start-up and reading" : "the time of one call");
    write_ranking(stdout, &console_style, span_of(shown, count), &own);
    const Record *const any = fastest_record(in_case);
    if (any && *working_set_text(run, any)) {
        write_paragraph(stdout, &console_style, "%s", working_set_text(run, any));
    }
    if (early_exit_text(job, in_case)) {
        write_paragraph(stdout, &console_style, "%s", early_exit_text(job, in_case));
    }
    print_progress(job, in_case);
    const Group ranking = rank_records(in_case);
    FOR_MEMBERS(record, ranking) {
        if (!are_processes && names_contain(&own, record->variant) && is_rung(in_case, record) &&
            sentences++ < MOST_SENTENCES) {
            print_position(job, run, ranking, record);
        }
    }
}

/* The fastest submissions of an exercise, over all the cases. */
static void print_conclusions(const TryJob *job, const Results *run) {
    const Group ranking = rank_records(first_case(all_records(run)));
    Names told = {0};
    FOR_MEMBERS(record, ranking) {
        const Submission *const submission = submission_of(job, record);
        const char *const text = submission && !submission->is_previous
                                     ? gain_and_loss_text(all_records(run), record->variant)
                                     : NULL;
        if (text && told.count < MOST_SENTENCES && !names_contain(&told, record->variant)) {
            names_add(&told, record->variant);
            write_paragraph(stdout, &console_style, "%s.", text);
        }
    }
}

void print_cases(const TryJob *job, const Results *run) {
    FOR_SPANS(in_case, first_case, all_records(run)) {
        print_case(job, run, in_case, false);
    }
    FOR_SPANS(in_case, first_case, raced_records(run)) {
        print_case(job, run, in_case, true);
    }
    write_core_note(stdout, &console_style, run);
}

void print_ranking(const TryJob *job, const Results *run) {
    job->subject->print_tables(job, run);
    Table table = table_start("not accepted,verdict");
    FOR_SUBMISSIONS(submission, &job->submissions) {
        if (submission->finding.verdict != ACCEPTED && !submission->is_previous &&
            job->submissions.count > 1) {
            TABLE_ADD(&table, submission->name, verdict_name(submission->finding.verdict));
        }
    }
    table_finish(&table, stdout, &console_style);
    if (job->subject->has_reference) {
        print_conclusions(job, run);
        print_moved_work(job, first_case(all_records(run)));
    }
}
