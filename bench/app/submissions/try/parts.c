#include "bench/app/submissions/try/parts.h"

#include "bench/harness/base/options.h"

/* A variant's name ends with what tells its build from the others. */
const Submission *build_of_variant(const TryJob *job, const char *name) {
    const Submission *found = NULL;
    FOR_SUBMISSIONS(build, &job->submissions) {
        if (build->traits.kind == &study_kind && build->traits.has_build[PLAIN_BUILD] &&
            ends_with(name, build->variation) &&
            (!found || strlen(build->variation) > strlen(found->variation))) {
            found = build;
        }
    }
    return found;
}

/* A new part has every option of the job but --variant. */
static TryJob *part_for(const TryJob *job, const Submission *build, Parts *parts) {
    FOR_EACH(part, parts->items, parts->count) {
        if (part->build == build) {
            return part;
        }
    }
    TryJob part = *job;
    part.build = build;
    Arguments *const selection = &part.options.selection;
    selection->given = NULL;
    selection->given_count = 0;
    FOR_EACH(given, job->options.selection.given, job->options.selection.given_count) {
        if (!same_text(given->name, "variant")) {
            APPEND(selection->given, selection->given_count, *given);
        }
    }
    APPEND(parts->items, parts->count, part);
    return &parts->items[parts->count - 1];
}

/* A name may hold commas itself, so pieces are joined until they end as some build's names do. */
static void add_named_builds(const TryJob *job, Parts *parts) {
    const Names pieces = option_list(&job->options.selection, "variant");
    const char *name = NULL;
    FOR_NAMES(piece, pieces) {
        name = name ? arena_printf("%s,%s", name, piece) : piece;
        const Submission *const build = build_of_variant(job, name);
        if (build) {
            Arguments *const selection = &part_for(job, build, parts)->options.selection;
            APPEND(selection->given, selection->given_count, ((GivenOption){"variant", name}));
            name = NULL;
        }
    }
    if (name) {
        die(STATUS_BAD_USAGE,
            "--variant: '%s' names no build; a variant's name ends with what varies, as in '%s%s'",
            name, name, job->submissions.items->variation);
    }
}

Parts parts_of(const TryJob *job) {
    Parts parts = {0};
    bool has_code = false;
    FOR_SUBMISSIONS(submission, &job->submissions) {
        has_code |= is_ranked(submission) && submission->traits.kind->is_library;
    }
    if (!has_code) {
        return parts;
    }
    if (job->exercise) {
        APPEND(parts.items, parts.count, *job);
        return parts;
    }
    if (job->options.names_variants) {
        add_named_builds(job, &parts);
    }
    FOR_SUBMISSIONS(build, &job->submissions) {
        if (!job->options.names_variants && is_ranked(build) && build->traits.kind == &study_kind) {
            (void)part_for(job, build, &parts);
        }
    }
    FOR_EACH(part, parts.items, parts.count) {
        part->other_builds = parts.count - 1;
    }
    return parts;
}
