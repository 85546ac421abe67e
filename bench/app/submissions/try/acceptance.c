#include "bench/app/submissions/try/acceptance.h"

#include "bench/app/submissions/build/prebuilt.h"
#include "bench/harness/base/text/units.h"

static const char *list_text(Names names) {
    enum { MOST_SHOWN = 12 };
    const size_t count = names.count;
    names.count = count > MOST_SHOWN ? MOST_SHOWN : count;
    return arena_printf(count > MOST_SHOWN ? "%s and %zu more" : "%s", names_join(&names, ", "),
                        count - MOST_SHOWN);
}

static Names list_caveats(const Submission *submission, const TestSession *session,
                          const char *race_obstacle, json_t *evidence) {
    const Names unreached = unreached_lines(&session->coverage.map);
    const Names unseen = prebuilt_names(submission);
    Names caveats = {0};
    if (session->missed.count) {
        json_put(evidence, "missed", json_text(names_join(&session->missed, ", ")));
        names_add(&caveats, arena_printf("It or the reference is slow, so it missed some of the %s",
                                         list_text(session->missed)));
    }
    if (unreached.count) {
        json_put(evidence, "unreached", json_text(names_join(&unreached, ", ")));
        names_add(&caveats, arena_printf(session->coverage.is_partial
                                             ? "The checks were not seen to run these lines: %s"
                                             : "The checks never ran these lines: %s",
                                         list_text(unreached)));
    }
    if (unseen.count) {
        names_add(&caveats,
                  arena_printf("The sanitizers could not see into %s", list_text(unseen)));
    }
    if (race_obstacle) {
        names_add(&caveats, arena_printf("Data races were not checked, since %s", race_obstacle));
    }
    if (session->leaked_bytes > 0) {
        json_put_number(evidence, "leaked_bytes", session->leaked_bytes);
        names_add(&caveats, arena_printf("It leaks memory: a typical call leaves %s allocated",
                                         bytes_text(session->leaked_bytes)));
    }
    return caveats;
}

static void print_verdict(const TryJob *job, const Submission *submission,
                          const TestSession *session) {
    const gb_case full = job->exercise->full_case;
    const gb_case timed = submission->traits.size;
    const bool is_reference = job->subject->has_reference && submission == job->submissions.items;
    printf("%s: accepted%s, with %s on all %lld inputs%s, %s.", submission->name,
           is_reference ? " as the reference" : "",
           is_reference ? "steady outputs" : "the right answer", (long long)session->passed,
           job->exercise->has_no_size
               ? ""
               : arena_printf(", up to the full size of %s", size_text(full.rows, full.columns)),
           session->sanitized ? "and no complaint from the sanitizers"
                              : "but without the sanitizers, which cannot build or run it");
    if (!job->options.names_sizes && (timed.rows < full.rows || timed.columns < full.columns)) {
        printf(" That size takes it too long to time, so it is timed at %s.",
               size_text(timed.rows, timed.columns));
    }
}

void accept_submission(const TryJob *job, Submission *submission, const TestSession *session,
                       const char *race_obstacle) {
    Finding *const finding = &submission->finding;
    finding->evidence = arena_json(json_pack("{sI}", "inputs", (json_int_t)session->passed));
    const Names caveats = list_caveats(submission, session, race_obstacle, finding->evidence);
    finding->detail = caveats.count ? names_join(&caveats, ". ") : NULL;
    print_verdict(job, submission, session);
    FOR_NAMES(caveat, caveats) {
        printf("\n%s.", caveat);
    }
    puts("\n");
}
