#include "bench/harness/report/history_chart.h"

#include "bench/harness/report/views.h"

/* Two builds of the same code can differ by a few percent, from where their loops happen to lie. */
static bool has_changed(Estimate gain) {
    return fabs(log(gain.value)) > log(1.05) && (gain.low > 1 || gain.high < 1);
}

void chart_history(ChartSet *charts, const Results *run, Span in_case) {
    enum { CHANGED_COLOUR = KIND_COUNT };
    const json_t *const revisions = json_object_get(run->context, "revisions");
    Plot plot = {in_case.begin->problem, "history", "log-time-bars",
                 .x_label = "time of one call (log scale; shorter is better)"};
    const Record *before = NULL;
    Names changes = {0};
    FOR_JSON(revision, revisions) {
        const Record *const record =
            json_is_string(revision) ? find_rung(in_case, json_string_value(revision)) : NULL;
        if (!record || record->status != TIMED) {
            continue;
        }
        const Estimate gain = before ? speedup_over(before, record) : (Estimate){1, NAN, NAN};
        const char *const change =
            has_changed(gain) ? factor_text(gain.value, "faster", "slower") : NULL;
        plot_bar(&plot,
                 change ? arena_printf("► %s: %s", record->variant, change) : record->variant,
                 seconds_per(record, 1), time_text(record->metrics.real_time),
                 change ? CHANGED_COLOUR : GREY_LINE);
        NAMES_ADD(&changes, change ? arena_printf("%s (%s)", record->variant, change) : NULL);
        before = record;
    }
    chart_set_add(charts, &plot,
                  changes.count ? arena_printf("the time changed at %s", names_join(&changes, ", "))
                                : "no revision clearly changed the time",
                  case_text(in_case.begin));
}
