#include "bench/harness/report/core_notes.h"

typedef struct {
    size_t quiet, teams;
    Names shared; /* the variants that have such a row on one thread */
} Cores;

static Cores count_cores(const Results *run, Span records, bool counts_points) {
    Cores cores = {0};
    FOR_RECORDS(record, json_object_get(run->context, "quiet_share") ? records : (Span){0}) {
        if (record->status != TIMED || (record->chart_only && !counts_points)) {
            continue;
        }
        if (record->quiet) {
            cores.quiet++;
        } else if (record->threads > 1) {
            cores.teams++;
        } else {
            names_add_once(&cores.shared, record->variant);
        }
    }
    return cores;
}

const char *core_text(const Results *run, Span records, bool shows_teams) {
    const Cores cores = count_cores(run, records, true);
    if (cores.shared.count) {
        return cores.quiet ? "partly on a shared core" : "shared core";
    }
    return cores.teams && shows_teams ? "threads on a shared core" : "";
}

void write_core_note(FILE *stream, const Style *style, const Results *run) {
    enum { MOST_NAMED = 5 };
    const Cores cores = count_cores(run, all_records(run), false);
    Names which = {0};
    NAMES_ADD(&which, run->raced_count ? "the whole processes" : NULL);
    NAMES_ADD(&which, cores.teams ? "the rows with several threads" : NULL);
    if (cores.shared.count > MOST_NAMED) {
        names_add(&which, arena_printf("rows of %zu variants", cores.shared.count));
    } else if (cores.shared.count) {
        names_add(&which, arena_printf("rows of %s", names_join(&cores.shared, ", ")));
    }
    if (which.count == 0) {
        return;
    }
    write_paragraph(
        stream, style,
        "%s timed on a shared core, where another program may have slowed some code more than "
        "other code. Such a speed-up can change by 10%% or more from run to run.%s",
        cores.quiet ? arena_printf("Of these, %s were",
                                   names_join(&which, which.count > 2 ? ", and " : " and "))
                    : "These were",
        cores.quiet ? " It is against the baseline's time on that core, and not its quiet time."
                    : "");
}
