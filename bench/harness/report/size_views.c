/* Tables across the cases of one problem. */
#include "bench/harness/report/sweeps.h"
#include "bench/harness/report/views.h"
#include "bench/harness/results/analysis.h"

static const Record *runner_up(Span in_case, const Record *winner) {
    const Record *second = NULL;
    FOR_RECORDS(record, in_case) {
        if (is_serial(record) && !same_text(record->variant, winner->variant) &&
            (!second || record->metrics.real_time < second->metrics.real_time)) {
            second = record;
        }
    }
    return second;
}

/* The winner changes only where the one before is measurably behind, or no longer runs. Two copies
 * of one loop can differ by 2% through their place in memory. */
static void add_winner(Table *table, Span in_case, const Record **holder) {
    const Record *const winner = winner_of(in_case);
    if (!winner || winner->chart_only) {
        return;
    }
    const Record *const second = runner_up(in_case, winner);
    const Estimate lead = second ? speedup_over(second, winner) : (Estimate){NAN, NAN, NAN};
    const Record *const previous = *holder ? find_rung(in_case, (*holder)->variant) : NULL;
    const bool changes = *holder && (!previous || speedup_over(previous, winner).low > 1.02);
    *holder = changes || !*holder ? winner : *holder;
    table_add(table, "%s", case_text(winner));
    table_add(table, "%s", winner->variant);
    table_add(table, "%s", time_text(winner->metrics.real_time));
    table_add(table, "%s", second ? second->variant : "");
    table_add(table, "%s", holds_one(lead) ? verdict_of(lead, NARROW) : ratio_text(lead.value));
    table_add(table, "%s", changes ? "the winner changes" : "");
}

void write_winners(FILE *stream, const Style *style, Span problem) {
    Table table = table_start("input,fastest on one thread,>time,next,>lead,note");
    FOR_SPANS(in_case, first_case, problem) {
        Sweep sweep = sweep_from(problem, in_case);
        const Record *holder = NULL;
        for (size_t index = 0; index < sweep.count; index++) {
            add_winner(&table, sweep.cases[index], &holder);
        }
        free(sweep.cases);
    }
    table_finish(&table, stream, style);
}

enum { FEWEST_SIZES = 5 };

static void add_growth(Table *table, const Sweep *sweep, const char *variant) {
    const Record *first = NULL, *last = NULL;
    size_t sizes = 0;
    for (size_t index = 0; index < sweep->count; index++) {
        const Record *const rung = find_rung(sweep->cases[index], variant);
        first = first ? first : rung;
        last = rung ? rung : last;
        sizes += rung && last && same_build(rung, first);
    }
    if (first && sizes >= FEWEST_SIZES && isfinite(first->metrics.size_exponent)) {
        table_add(table, "%s to %s", case_text(first), size_text(last->rows, last->columns));
        table_add(table, "%s", variant);
        table_add(table, "%s", percent_text(first->metrics.growth_misfit));
        table_add(table, "%s", number_text(first->metrics.growth_exponent));
        table_add(table, "%s",
                  grows_exponentially(sweep, variant) ? ""
                                                      : number_text(first->metrics.size_exponent));
    }
}

static Table growth_of(Span problem) {
    Table table = table_start(
        "inputs,variant,>misfit of declared growth,>exponent on operations,>exponent on size");
    Names variants = variants_in(problem);
    FOR_SPANS(in_case, first_case, problem) {
        Sweep sweep = sweep_from(problem, in_case);
        for (size_t index = 0; index < variants.count; index++) {
            add_growth(&table, &sweep, variants.items[index]);
        }
        free(sweep.cases);
    }
    names_free(&variants);
    return table;
}

bool has_growth(Span problem) {
    Table table = growth_of(problem);
    const bool has_rows = table.cells.count > table.columns;
    table_free(&table);
    return has_rows;
}

void write_growth(FILE *stream, const Style *style, Span problem) {
    Table table = growth_of(problem);
    table_finish(&table, stream, style);
}
