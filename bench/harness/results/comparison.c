#include "bench/harness/results/comparison.h"

#include "bench/harness/base/program.h"
#include "bench/harness/base/text/units.h"
#include "bench/harness/results/ladder.h"

static bool is_users(const Results *run, const Record *record) {
    return same_text(study_text(run, record->problem, "kinds", record->variant), USERS_KIND);
}

static bool has_users_rows(const Results *run) {
    FOR_RECORDS(record, all_records(run)) {
        if (is_users(run, record)) {
            return true;
        }
    }
    return false;
}

/* Two runs whose records are being paired. */
typedef struct {
    const Results *before, *after;
    bool users_only;
    bool *has_partner; /* for each record of `after` */
} Matching;

static bool is_judged(const Matching *matching, const Results *run, const Record *record) {
    return !matching->users_only || is_users(run, record);
}

/* The judged records of one case that the other run's has under no name, in their order. */
static Group strays(const Matching *matching, const Results *run, Span own_case, Span other_case) {
    Grouping found = {0};
    FOR_RECORDS(record, own_case) {
        if (is_judged(matching, run, record) && !builds_named(other_case, record->variant).begin) {
            add_to_group(&found, "", record);
        }
    }
    return found.count ? found.groups[0] : (Group){0};
}

/* A tried file may have been renamed, and a scan may have another command. Where as many such
 * names went as came, they are paired in order. */
static const Record *renamed(const Matching *matching, Span old_case, const Record *older,
                             Span new_case) {
    const Group gone = strays(matching, matching->before, old_case, new_case);
    const Group come = strays(matching, matching->after, new_case, old_case);
    for (size_t index = 0; gone.count == come.count && index < gone.count; index++) {
        if (gone.records[index] == older && come.records[index]->threads == older->threads) {
            return come.records[index];
        }
    }
    return NULL;
}

/* Builds for two instruction sets are a pair only where neither has a closer partner, and flags
 * such as -march=native, or an edit of a tried file, explain the difference. */
static const Record *partner_of(const Matching *matching, Span old_case, const Record *older,
                                Span new_case) {
    const Record *const other = counterpart(old_case, older, new_case);
    if (other && same_text(other->name, older->name)) {
        return other;
    }
    const Record *const untimed = find_named(new_case, older->name);
    if (untimed) {
        return untimed;
    }
    const bool may_differ =
        matching->users_only ||
        !same_text(context_text(matching->before, "flags"), context_text(matching->after, "flags"));
    if (other && may_differ && counterpart(new_case, other, old_case) == older) {
        return other;
    }
    FOR_RECORDS(build, builds_named(new_case, older->variant)) {
        if (may_differ && build->status != TIMED && build->threads == older->threads &&
            !find_named(old_case, build->name)) {
            return build;
        }
    }
    return matching->users_only || older->parameter.name
               ? renamed(matching, old_case, older, new_case)
               : NULL;
}

static void add_change(Comparison *comparison, RunChanges *later, const Record *older,
                       const Record *newer) {
    Criteria criteria = comparison->criteria;
    /* What an interrupted run left out may be just what became slower. */
    criteria.requires_all |=
        !newer && !json_is_true(json_object_get(later->run->context, "complete"));
    const Change change = judge_change(older, newer, criteria);
    const bool is_compared = older && newer && !isnan(change.ratio.value);
    comparison->compared += is_compared;
    comparison->lone_samples +=
        is_compared && !change.fails && fmin(older->repetitions, newer->repetitions) < 2;
    comparison->failures += change.fails;
    comparison->undecided += change.is_undecided && !change.fails;
    comparison->quiet += change.is_quiet;
    APPEND(later->changes, later->count, change);
}

static void compare_times(Comparison *comparison, RunChanges *later) {
    const Results *const before = comparison->runs, *const after = later->run;
    const Matching matching = {before, after, has_users_rows(before) && has_users_rows(after),
                               arena_calloc(after->count, sizeof(bool))};
    FOR_SPANS(old_case, first_case, all_records(before)) {
        const Span new_case = matching_case(all_records(after), old_case.begin);
        FOR_RECORDS(older, old_case) {
            if (older->status != TIMED || !is_judged(&matching, before, older)) {
                continue;
            }
            const Record *const newer = partner_of(&matching, old_case, older, new_case);
            if (newer) {
                matching.has_partner[newer - after->records] = true;
            }
            add_change(comparison, later, older, newer);
        }
    }
    FOR_RECORDS(newer, all_records(after)) {
        if (newer->status != SKIPPED && !matching.has_partner[newer - after->records] &&
            is_judged(&matching, after, newer)) {
            add_change(comparison, later, NULL, newer);
        }
    }
}

/* Which input got different answers from the two, or NULL. */
static const char *first_difference(const json_t *older, const json_t *newer) {
    FOR_JSON(digest, json_object_get(older, "digests")) {
        const json_t *const other = json_array_get(json_object_get(newer, "digests"), digest_index);
        if (json_is_string(digest) && json_is_string(other) && !json_equal(digest, other)) {
            return arena_printf("input %zu", digest_index + 1);
        }
    }
    const bool has_both = *text_in(older, "all") && *text_in(newer, "all") &&
                          number_in(older, "inputs") == number_in(newer, "inputs");
    return has_both && !same_text(text_in(older, "all"), text_in(newer, "all")) ? "a later input"
                                                                                : NULL;
}

/* The time of a wrong answer says nothing. */
static void dispute_case(RunChanges *later, const char *name) {
    FOR_EACH(change, later->changes, later->count) {
        const Record *const newer = change->newer;
        if (newer && change->older && newer->status == TIMED &&
            same_text(name, case_name(newer->problem, &(gb_case){.rows = newer->rows,
                                                                 .columns = newer->columns,
                                                                 .shape = newer->shape,
                                                                 .pool = (size_t)newer->pool}))) {
            change->verdict = "DIFFERENT ANSWERS";
            change->fails = true;
        }
    }
}

static void compare_answers(Comparison *comparison, RunChanges *later) {
    json_t *const before = json_object_get(comparison->runs->context, "answers");
    const json_t *const after = json_object_get(later->run->context, "answers");
    if (!before || !after) {
        if (comparison->criteria.pairing.kind == INTERLEAVED_PROGRAMS) {
            names_add(&later->notes, "The answers were not compared, since a program built with "
                                     "gridbench 1.0.0 does not report them.");
        }
        return;
    }
    if (number_in(comparison->runs->context, "seed") != number_in(later->run->context, "seed")) {
        return;
    }
    const char *name = NULL;
    json_t *older = NULL;
    json_object_foreach(before, name, older) {
        const json_t *const newer = json_object_get(after, name);
        const char *const input = first_difference(older, newer);
        const bool is_exact = json_is_true(json_object_get(older, "exact")),
                   stays_exact = json_is_true(json_object_get(newer, "exact"));
        if (input && is_exact && stays_exact) {
            names_add(&later->disputes, arena_printf("%s, %s", name, input));
            dispute_case(later, name);
            comparison->failures++;
        } else if (input) {
            names_add(
                &later->notes,
                arena_printf("The answers in %s cannot be compared across programs: their bytes "
                             "differ, and the study has agree() but no output_digest().",
                             name));
        }
    }
}

static void note_warnings(Names *notes, const char *which, const Results *run) {
    FOR_JSON(warning, json_object_get(run->context, "warnings")) {
        names_add(notes, arena_printf("Warning from the %s run: %s.", which,
                                      valid_text(json_string_value(warning))));
    }
}

static void note_cores(const Comparison *comparison, RunChanges *later) {
    size_t differing = 0;
    size_t shared = 0;
    FOR_EACH(change, later->changes, later->count) {
        differing += change->cores_differ;
        shared += !isnan(change->ratio.value) && !change->is_quiet;
    }
    if (differing && comparison->criteria.pairing.kind == SEPARATE_RUNS) {
        names_add(&later->notes,
                  arena_printf(
                      "The runs differ in %zu of these: one was timed on a quiet core, and the "
                      "other on a "
                      "shared core, or by a release that did not look. A neighbour on the core can "
                      "double "
                      "a time, so a change counts there only if a neighbour cannot have caused it.",
                      differing));
    } else if (shared && json_object_get(later->run->context, "quiet_share")) {
        names_add(
            &later->notes,
            arena_printf("%zu of these were timed on a shared core, which widens their intervals.",
                         shared));
    }
}

Comparison compare_runs(const Results *runs, size_t count, Criteria criteria) {
    Comparison comparison = {runs, count, criteria,
                             .later = arena_calloc(count, sizeof(RunChanges))};
    FOR_LATER_RUNS(later, &comparison) {
        later->run = &runs[later - comparison.later + 1];
        compare_times(&comparison, later);
        compare_answers(&comparison, later);
        note_cores(&comparison, later);
        note_warnings(&later->notes, "old", runs);
        note_warnings(&later->notes, "new", later->run);
    }
    return comparison;
}

static json_t *describe_change(const Change *change) {
    const Record *const older = change->older, *const newer = change->newer;
    json_t *const row =
        checked(json_pack("{ss so sb}", "name", (older ? older : newer)->name, "verdict",
                          json_text(change->verdict), "fails", change->fails));
    json_put(row, "quiet", json_boolean(change->is_quiet));
    json_put(row, "undecided", json_boolean(change->is_undecided));
    json_put_number(row, "old_time", change->old_time);
    json_put_number(row, "new_time", change->new_time);
    json_put_number(row, "new_time_exceeds", newer && newer->exceeds > 0 ? newer->exceeds : NAN);
    json_put_number(row, "ratio", change->ratio.value);
    json_put_number(row, "ratio_low", change->ratio.low);
    json_put_number(row, "ratio_high", change->ratio.high);
    json_put_number(row, "machine_factor", change->machine_factor);
    return row;
}

static json_t *list_of(const Names *names) {
    json_t *const list = checked(json_array());
    FOR_NAMES(name, *names) {
        json_push(list, json_text(name));
    }
    return list;
}

void write_comparison_json(FILE *stream, const Comparison *comparison) {
    const Criteria criteria = comparison->criteria;
    json_t *const pairs = checked(json_array());
    FOR_LATER_RUNS(later, comparison) {
        json_t *const rows = checked(json_array());
        FOR_EACH(change, later->changes, later->count) {
            json_push(rows, describe_change(change));
        }
        json_push(pairs, json_pack("{ss ss so so so}", "old", comparison->runs->label, "new",
                                   later->run->label, "benchmarks", rows, "different_answers",
                                   list_of(&later->disputes), "notes", list_of(&later->notes)));
    }
    write_json_value(
        stream,
        checked(json_pack("{sb sf sf si si so}", "paired",
                          criteria.pairing.kind == INTERLEAVED_PROGRAMS, "threshold",
                          criteria.threshold, "drift",
                          comparison->compared && comparison->quiet == comparison->compared
                              ? criteria.pairing.quiet_drift
                              : criteria.pairing.drift,
                          "compared", (int)comparison->compared, "failures",
                          (int)comparison->failures, "comparisons", pairs)),
        1);
}
