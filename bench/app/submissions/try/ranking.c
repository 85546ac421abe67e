#include "bench/app/submissions/try/ranking.h"

#include "bench/app/submissions/try/attempts.h"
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

/* A faster rung is no proof that its idea is new to the user, so they get the choice. */
static void print_position(const TryJob *job, const Results *run, Group ranking,
                           const Record *own) {
    const Record *best = NULL, *ahead = NULL, *behind = NULL;
    Table ideas = table_start("rung,its idea");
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
        if (lead > 1.3 && *rung->builds_on && is_serial(rung)) {
            TABLE_ADD(&ideas, rung->variant,
                      study_text(run, rung->problem, "ideas", rung->variant));
        }
    }
    if (!best) {
        return;
    }
    const char *const place =
        ahead && behind ? arena_printf("lies between %s and %s", behind->variant, ahead->variant)
        : ahead ? arena_printf("is behind every rung, of which %s is the nearest", ahead->variant)
                : "is ahead of every rung in the table";
    const bool offers_ideas = lone_file(job) && ideas.cells.count > ideas.columns;
    write_paragraph(stdout, &console_style, "%s %s. %s.%s", own->variant, place,
                    pace_text("It", speedup_over(best, own),
                              arena_printf("%s, the best rung here", best->variant)),
                    offers_ideas ? arena_printf(" These rungs are faster. Choose an idea that your "
                                                "code lacks, and read about it in docs/%s.md:",
                                                own->problem)
                                 : "");
    if (offers_ideas) {
        table_finish(&ideas, stdout, &console_style);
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
            NAMES_ADD(&own, submission && job->exercise->solve && !submission->is_previous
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

void print_ranking(const TryJob *job, const Results *run) {
    if (!job->exercise) {
        write_tables(stdout, &console_style, run);
    } else {
        FOR_SPANS(in_case, first_case, all_records(run)) {
            print_case(job, run, in_case, false);
        }
        FOR_SPANS(in_case, first_case, raced_records(run)) {
            print_case(job, run, in_case, true);
        }
        write_core_note(stdout, &console_style, run);
    }
    Table table = table_start("not accepted,verdict");
    FOR_SUBMISSIONS(submission, &job->submissions) {
        if (submission->finding.verdict != ACCEPTED && !submission->is_previous &&
            job->submissions.count > 1) {
            TABLE_ADD(&table, submission->name, verdict_name(submission->finding.verdict));
        }
    }
    table_finish(&table, stdout, &console_style);
    if (job->exercise && !job->exercise->solve) {
        print_conclusions(job, run);
    }
}
