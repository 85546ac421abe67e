#include "bench/app/submissions/try/helpers.h"

#include "bench/app/submissions/build/build.h"
#include "bench/harness/base/files.h"
#include "bench/harness/base/system.h"
#include "bench/harness/measure/pool.h"

#include <sys/param.h>
#include <sys/wait.h>

static _Noreturn void help(const TryJob *job, Submission *submission, Task task,
                           const Record *record, Traits *traits) {
    use_scratch_folder(submission->folder);
    if (!freopen(file_in(submission, "console"), "w", stdout)) {
        die(STATUS_FAILED, "cannot write in '%s'", submission->folder);
    }
    task(job, submission, record);
    *traits = submission->traits;
    const Finding *const finding = &submission->finding;
    Output output = output_open(file_in(submission, "finding"));
    write_json_value(
        output.stream,
        checked(json_pack("{si so so sI sb sO?}", "verdict", finding->verdict, "detail",
                          json_text(finding->detail), "file", json_text(finding->file), "line",
                          (json_int_t)finding->line, "in_reference", finding->in_reference,
                          "evidence", finding->evidence)),
        0);
    output_commit(&output);
    remove_tree(scratch_path("input"));
    end_helper(STATUS_OK);
}

FILE *findings_stream(const TryJob *job) {
    return job->options.format == AS_TEXT ? stdout : stderr;
}

static void read_finding(Submission *submission) {
    json_t *const row = arena_json(json_load_file(file_in(submission, "finding"), 0, NULL));
    json_t *const evidence = json_object_get(row, "evidence");
    submission->finding = (Finding){(Verdict)number_in(row, "verdict"),
                                    *text_in(row, "detail") ? text_in(row, "detail") : NULL,
                                    *text_in(row, "file") ? text_in(row, "file") : NULL,
                                    (int64_t)number_in(row, "line"),
                                    json_is_true(json_object_get(row, "in_reference")),
                                    json_is_object(evidence) ? evidence : NULL};
}

/* Beside rows of marks, only what stops a file from being marked at all is worth the space. */
static void print_finding(const TryJob *job, const Submission *submission) {
    const Finding *const finding = &submission->finding;
    const size_t mark = arena_mark();
    clear_progress();
    if (submission->is_previous) {
        return;
    }
    if (finding->verdict == COMPILE_ERROR || finding->verdict == UNREADABLE_FILE) {
        fprintf(findings_stream(job), "%s\n", finding_sentence(submission->name, finding));
    } else if (job->options.format == AS_TEXT || finding->in_reference) {
        fputs(valid_text(read_text(file_in(submission, "console"))), findings_stream(job));
    }
    fflush(findings_stream(job));
    arena_rewind(mark);
}

void run_helpers(const TryJob *job, Submission *first, size_t count, Task task,
                 const Record *record) {
    enum { MOST_AT_ONCE = 8 }; /* each may need the whole memory limit */
    Traits *const traits = checked(share_memory(count * sizeof *traits));
    pid_t *const helpers = arena_calloc(count, sizeof *helpers); /* 0 once it has ended */
    FOR_EACH(submission, first, count) {
        if (is_ranked(submission)) {
            prepare_build(submission, job->exercise);
        }
    }
    size_t started = 0, running = 0;
    for (size_t printed = 0; printed < count;) {
        if (started < count && running < (size_t)MIN(cpu_count(), MOST_AT_ONCE)) {
            Submission *const submission = &first[started];
            if (is_ranked(submission)) {
                make_folders(submission->folder);
                if ((helpers[started] = start_helper()) == 0) {
                    help(job, submission, task, record, &traits[started]);
                }
                running++;
            }
            started++;
        } else if (helpers[printed] == 0) {
            print_finding(job, &first[printed++]);
        } else {
            int status = 0;
            const pid_t ended = wait_for_helper(-1, &status);
            for (size_t index = 0; index < started; index++) {
                if (helpers[index] == ended && status != 0) { /* it has said why */
                    die(WIFEXITED(status) ? (Status)WEXITSTATUS(status) : STATUS_FAILED,
                        "stopped at %s, which gets no verdict", first[index].name);
                } else if (helpers[index] == ended) {
                    helpers[index] = 0;
                    running--;
                    first[index].traits = traits[index];
                    read_finding(&first[index]);
                }
            }
        }
    }
    unshare_memory(traits, count * sizeof *traits);
}
