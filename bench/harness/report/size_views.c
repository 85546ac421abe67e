/* Tables across the cases of one problem. */
#include "bench/harness/report/sweeps.h"
#include "bench/harness/report/views.h"

static const Record *runner_up(Span in_case, const Record *winner) {
    const Record *second = NULL;
    FOR_RECORDS(record, in_case) {
        if (is_serial(record) && !same_text(record->variant, winner->variant)) {
            second = faster_of(second, record);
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
    TABLE_ADD(table, case_text(winner), winner->variant, time_text(winner->metrics.real_time),
              second ? second->variant : "",
              holds_one(lead) ? verdict_of(lead, NARROW) : ratio_text(lead.value),
              changes ? "the winner changes" : "");
}

void write_winners(FILE *stream, const Style *style, Span problem) {
    Table table =
        table_start(arena_printf("input,fastest%s,>time,second,>lead over the second,note",
                                 problem.begin->threads_unknown ? "" : " on one thread"));
    FOR_SPANS(in_case, first_case, problem) {
        Sweep sweep = sweep_from(problem, in_case);
        const Record *holder = NULL;
        for (size_t index = 0; index < sweep.count; index++) {
            add_winner(&table, sweep.cases[index], &holder);
        }
    }
    table_finish(&table, stream, style);
}

enum { FEWEST_SIZES = 5 };

void write_growth(FILE *stream, const Style *style, Span problem) {
    Table table = table_start(
        "growth over,variant,>misfit of declared growth,>exponent on operations,>exponent on size");
    FOR_SPANS(in_case, first_case, problem) {
        const Sweep sweep = sweep_from(problem, in_case);
        Grouping variants = rungs_by_variant(&sweep);
        FOR_GROUPS(rungs, variants) {
            const Record *const first = rungs->records[0];
            const Record *const last = rungs->records[rungs->count - 1];
            if (rungs->count >= FEWEST_SIZES && isfinite(first->metrics.size_exponent)) {
                table_add(&table, "%s to %s", case_text(first), size_label(last));
                TABLE_ADD(&table, first->variant, percent_text(first->metrics.growth_misfit),
                          number_text(first->metrics.growth_exponent),
                          grows_exponentially(rungs) ? ""
                                                     : number_text(first->metrics.size_exponent));
            }
        }
    }
    table_finish(&table, stream, style);
}

void write_tables(FILE *stream, const Style *style, const Results *results) {
    FOR_SPANS(in_case, first_case, all_records(results)) {
        if (!in_case.begin->chart_only) {
            write_case(stream, style, results, in_case);
        }
    }
    FOR_SPANS(problem, first_problem, all_records(results)) {
        write_growth(stream, style, problem);
    }
    if (first_case(all_records(results)).end != all_records(results).end) {
        write_heading(stream, style, 4, "Headline");
        write_headline(stream, style, results);
    }
    write_core_note(stream, style, results);
}
