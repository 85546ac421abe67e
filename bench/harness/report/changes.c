#include "bench/harness/report/changes.h"

#include "bench/harness/report/views.h"
#include "bench/harness/results/analysis.h"
#include "bench/harness/results/change.h"

static bool has_one_build(Span in_case, const Record *record) {
    bool only = true;
    FOR_RECORDS(other, in_case) {
        only &= !same_text(other->variant, record->variant) || same_text(other->isa, record->isa);
    }
    return only;
}

/* The timed record of the same name. A scalar variant's name also tells of flags such as
 * -march=native, which are what is being compared. */
static const Record *match(const Results *own, const Record *record, const Results *other) {
    const Record *const named = find_timed(all_records(other), record->name);
    const Span others = problem_records(other, record->problem);
    FOR_RECORDS(candidate, named ? (Span){0} : others) {
        if (candidate->fate == TIMED && same_case(candidate, record) &&
            candidate->threads == record->threads &&
            same_text(candidate->variant, record->variant) &&
            !same_text(candidate->isa, record->isa) &&
            !same_text(context_text(own, "flags"), context_text(other, "flags")) &&
            has_one_build(others, candidate) &&
            has_one_build(problem_records(own, record->problem), record)) {
            return candidate;
        }
    }
    return named;
}

/* Takes over the verdict. */
static json_t *add_row(json_t *rows, const Record *old, const Record *new, bool fails,
                       char *verdict) {
    json_t *const row = checked(json_pack("{ss so sb}", "name", (old ? old : new)->name, "verdict",
                                          json_text(verdict), "fails", fails));
    json_put_number(row, "old_time", old ? old->metrics.real_time : NAN);
    json_put_number(row, "new_time", new ? new->metrics.real_time : NAN);
    json_push(rows, row);
    free(verdict);
    return row;
}

static void add_change(json_t *rows, const Record *old, const Record *new, Criteria criteria) {
    const Estimate change = time_change(old, new, criteria.paired, criteria.drift);
    const bool fails = is_regression(change, criteria.threshold);
    const char *const verdict =
        verdict_of((Estimate){1 / change.value, 1 / change.high, 1 / change.low}, 2 * NARROW);
    json_t *const row =
        add_row(rows, old, new, fails, phrase("%s", fails ? "REGRESSION" : verdict));
    json_put_number(row, "ratio", change.value);
    json_put_number(row, "ratio_low", change.low);
    json_put_number(row, "ratio_high", change.high);
}

static json_t *compare_two(const Results *before, const Results *after, Criteria criteria) {
    json_t *const rows = checked(json_array());
    FOR_RECORDS(old, all_records(before)) {
        const Record *const new = old->fate == TIMED ? match(before, old, after) : NULL;
        if (new) {
            add_change(rows, old, new, criteria);
        } else if (old->fate == TIMED) {
            add_row(rows, old, NULL, criteria.requires_all,
                    phrase("%stimed only in old", criteria.requires_all ? "MISSING: " : ""));
        }
    }
    FOR_RECORDS(new, all_records(after)) {
        if (new->fate == FAILED) {
            add_row(rows, NULL, new, true, phrase("FAILED in new: %s", new->reason));
        } else if (new->fate == TIMED && !match(after, new, before)) {
            add_row(rows, NULL, new, false, phrase("timed only in new"));
        }
    }
    return checked(
        json_pack("{ss ss so}", "old", before->label, "new", after->label, "benchmarks", rows));
}

json_t *compare_runs(const Results *runs, size_t count, Criteria criteria) {
    json_t *const pairs = checked(json_array());
    int compared = 0, failures = 0;
    for (size_t index = 1; index < count; index++) {
        json_t *const pair = compare_two(&runs[0], &runs[index], criteria);
        FOR_JSON(row, json_object_get(pair, "benchmarks")) {
            compared += isfinite(number_in(row, "ratio")) != 0;
            failures += json_is_true(json_object_get(row, "fails"));
        }
        json_push(pairs, pair);
    }
    return checked(json_pack("{sb sf sf si si so}", "paired", criteria.paired, "threshold",
                             criteria.threshold, "drift", criteria.drift, "compared", compared,
                             "failures", failures, "comparisons", pairs));
}

void write_comparison(FILE *stream, const Style *style, const json_t *comparison) {
    FOR_JSON(pair, json_object_get(comparison, "comparisons")) {
        write_paragraph(stream, style, "old: %s; new: %s", text_in(pair, "old"),
                        text_in(pair, "new"));
        Table table = table_start("benchmark,>old,>new,>change,>95% interval,verdict");
        FOR_JSON(row, json_object_get(pair, "benchmarks")) {
            const double ratio = number_in(row, "ratio"), low = number_in(row, "ratio_low");
            table_add(&table, "%s", text_in(row, "name"));
            table_add(&table, "%s", time_text(number_in(row, "old_time")));
            table_add(&table, "%s", time_text(number_in(row, "new_time")));
            table_add_if(&table, !isnan(ratio), "%+.1f%%", 100 * (ratio - 1));
            table_add_if(&table, !isnan(low), "%+.1f%% to %+.1f%%", 100 * (low - 1),
                         100 * (number_in(row, "ratio_high") - 1));
            table_add(&table, "%s", text_in(row, "verdict"));
        }
        table_finish(&table, stream, style);
    }
    write_paragraph(
        stream, style,
        "%.0f compared, allowing %.1f%% for drift; %.0f failed or slower by more than %g%%.",
        number_in(comparison, "compared"), 100 * number_in(comparison, "drift"),
        number_in(comparison, "failures"), 100 * number_in(comparison, "threshold"));
}
