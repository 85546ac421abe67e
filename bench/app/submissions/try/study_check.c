#include "bench/app/submissions/try/study_check.h"

#include "bench/app/submissions/build/launching.h"
#include "bench/app/submissions/sandbox/symptoms.h"
#include "bench/app/submissions/try/helpers.h"
#include "bench/app/submissions/try/parts.h"
#include "bench/harness/base/interrupts.h"
#include "bench/harness/report/views.h"

/* Running out of time or memory here says nothing, since the sanitizers need more of both. */
static Finding sanitize(const Submission *variant, const Record *record, const char **errors) {
    Launch *const driver = launch_for(variant, NULL, SANITIZED_BUILD);
    if (!driver) {
        return (Finding){.verdict = ACCEPTED};
    }
    if (interrupted()) { /* starting a program would end gridbench before it keeps the timings */
        return (Finding){.verdict = ACCEPTED, .detail = "The sanitizers did not run"};
    }
    driver->most_memory = 0;
    driver->timeout = record->fault.kind == FAULT_HANG ? 2 : 60;
    NAMES_ADD(&driver->words, record->problem,
              arena_printf("%.*s", (int)(strlen(record->variant) - strlen(variant->variation)),
                           record->variant),
              record->isa, size_text(record->threads, 0), size_text(record->rows, 0),
              size_text(record->columns, 0), record->shape);
    const Process process = run_program(driver, "/dev/null", 0);
    *errors = gist_of_errors(&process);
    return has_report(&process) && !process.overran ? diagnose_ending(driver, &process)
                                                    : (Finding){.verdict = ACCEPTED};
}

static void check_record(const TryJob *job, Submission *variant, const Record *record) {
    show_progress("sanitizing %s", record->name);
    const char *errors = "";
    variant->finding = sanitize(variant, record, &errors);
    if (variant->finding.verdict == ACCEPTED && record->status == FAILED) {
        variant->finding =
            (Finding){verdict_for_fault(record->fault.kind), .detail = record->reason};
    }
    if (variant->finding.verdict == ACCEPTED) {
        return;
    }
    variant->finding.evidence = arena_json(
        json_pack("{so so}", "input", json_text(case_text(record)), "errors", json_text(errors)));
    clear_progress();
    fprintf(findings_stream(job), "%s\n%s\n\n",
            finding_sentence(arena_printf("%s on %s", variant->name, case_text(record)),
                             &variant->finding),
            errors);
}

void check_variants(TryJob *job, const Results *run) {
    FOR_RECORDS(record, all_records(run)) {
        const Submission *const build = build_of_variant(job, record->variant);
        if (build && !submission_of(job, record)) {
            Submission variant = *build;
            variant.name = record->variant;
            variant.study = record->problem;
            variant.traits.kind = &variant_kind;
            APPEND(job->submissions.items, job->submissions.count, variant);
        }
        Submission *const variant = submission_of(job, record);
        if (variant && is_ranked(variant) && record->status != SKIPPED) {
            check_record(job, variant, record);
        }
    }
}
