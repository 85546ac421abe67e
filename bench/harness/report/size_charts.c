#include "bench/harness/report/size_charts.h"

#include "bench/harness/report/map.h"
#include "bench/harness/report/sweeps.h"
#include "bench/harness/report/views.h"

#include <sys/param.h>

static const char *size_axis(const Record *record) {
    if (record->parameter.name) {
        return record->parameter.name;
    }
    if (record->columns && record->columns != record->rows) {
        return arena_printf("rows, with %lld columns", (long long)record->columns);
    }
    return record->columns ? "side" : "size";
}

static const char *inputs_text(const Record *record) {
    if (record->parameter.name) {
        return arena_printf("a scan of %s", record->parameter.name);
    }
    const char *const inputs =
        *record->shape ? arena_printf("%s inputs", record->shape) : "inputs of each size";
    return record->pool ? arena_printf("%s, pool of %lld", inputs, (long long)record->pool)
                        : inputs;
}

/* The fastest at the largest size. */
static const Record *leader_of(Grouping lines) {
    const Record *best = lines.groups[0].records[0];
    FOR_GROUPS(rungs, lines) {
        const Record *const last = rungs->records[rungs->count - 1];
        if (last->rows >= best->rows) {
            best = last->rows > best->rows ? last : faster_of(best, last);
        }
    }
    return best;
}

static const char *sizes_finding(Grouping lines, Grouping all) {
    const Record *const best = leader_of(lines);
    if (all.count == 1) {
        return arena_printf("at %s, %s takes %s", size_label(best), best->variant,
                            time_text(best->metrics.real_time));
    }
    if (best == leader_of(all)) {
        return arena_printf("at %s, %s is fastest", size_label(best), best->variant);
    }
    return arena_printf("%zu of the %zu variants; the fastest, %s, is on another chart",
                        lines.count, all.count, leader_of(all)->variant);
}

static void chart_sizes(ChartSet *charts, const Results *run, Grouping lines, Grouping all) {
    const Record *const first = lines.groups[0].records[0];
    Plot plot = {first->problem, "sizes", .y_label = "time of a call (log scale)"};
    bool is_semilog = false;
    FOR_GROUPS(rungs, lines) {
        is_semilog |= grows_exponentially(rungs) || size_of(rungs->records[0]) <= 0;
        plot_line(&plot, rungs->records[0]->variant);
        FOR_MEMBERS(rung, *rungs) {
            plot_point(&plot, size_of(rung), size_label(rung), seconds_per(rung, 1),
                       colour_of(run, rung, plot.count - 1));
        }
    }
    plot.style = is_semilog ? "semilog-lines" : "log-lines";
    plot.x_label = arena_printf("%s%s", size_axis(first), is_semilog ? "" : " (log scale)");
    chart_set_add(charts, &plot, sizes_finding(lines, all),
                  arena_printf(lines.count < all.count ? "%s; %zu of %zu variants" : "%s",
                               inputs_text(first), lines.count, all.count));
}

/* The mean distance between two lines, as the logarithm of a ratio, at the sizes that both have. */
static double gap_between(const Group *first, const Group *second) {
    double sum = 0;
    double sizes = 0;
    FOR_MEMBERS(one, *first) {
        FOR_MEMBERS(other, *second) {
            if (same_case(one, other)) {
                sum += fabs(log(one->metrics.real_time / other->metrics.real_time));
                sizes++;
            }
        }
    }
    return sizes > 0 ? sum / sizes : 0;
}

/* The line that lies farthest from all that are chosen, if it lies far enough to be told apart. */
static const Group *most_distinct(Span problem, Grouping lines, const Names *chosen) {
    const Group *best = NULL;
    double widest = log(1.6);
    FOR_GROUPS(line, lines) {
        double gap = is_for_other_inputs(problem, line->records[0]->variant) ? 0 : INFINITY;
        FOR_GROUPS(other, lines) {
            if (names_contain(chosen, other->records[0]->variant)) {
                gap = fmin(gap, gap_between(line, other));
            }
        }
        best = gap > widest ? line : best;
        widest = fmax(widest, gap);
    }
    return best;
}

/* Of a long ladder, keeps the baseline, the winners at the largest and the first size, and the
 * lines that lie well apart from those. Users' files, and benchmarks of no known kind, are all
 * kept. */
static Grouping readable_lines(const Results *run, Span problem, const Sweep *sweep,
                               Grouping lines) {
    enum { FEW = 5 };
    if (lines.count < FEW) {
        return lines;
    }
    Names chosen = {0};
    names_add_once(&chosen, lines.groups[0].records[0]->variant);
    names_add_once(&chosen, leader_of(lines)->variant);
    FOR_EACH(in_case, sweep->cases, sweep->count) {
        if (in_case->begin == problem.begin && winner_of(*in_case)) {
            names_add_once(&chosen, winner_of(*in_case)->variant);
        }
    }
    FOR_GROUPS(line, lines) {
        if (colour_of(run, line->records[0], 0) >= KIND_COUNT - 1) {
            names_add_once(&chosen, line->records[0]->variant);
        }
    }
    for (const Group *line;
         chosen.count < FEW && (line = most_distinct(problem, lines, &chosen));) {
        names_add(&chosen, line->records[0]->variant);
    }
    Grouping kept = {0};
    FOR_GROUPS(line, lines) {
        if (names_contain(&chosen, line->records[0]->variant)) {
            APPEND(kept.groups, kept.count, *line);
        }
    }
    return kept;
}

/* Points that were only timed for the map make no line. */
static bool is_worth_a_chart(Span problem, const Sweep *sweep) {
    size_t count = 0;
    FOR_EACH(in_case, sweep->cases, sweep->count) {
        count += !in_case->begin->chart_only || same_sweep(in_case->begin, problem.begin) ||
                 sweep->count > 3;
    }
    return count > 1;
}

void chart_sweeps(ChartSet *charts, const Results *run, Span problem) {
    FOR_SPANS(in_case, first_case, problem) {
        const Sweep sweep = sweep_from(problem, in_case);
        Grouping variants = rungs_by_variant(&sweep), all = {0};
        FOR_GROUPS(rungs, variants) {
            if (!rungs->records[0]->only_threads) {
                APPEND(all.groups, all.count, *rungs);
            }
        }
        const Grouping lines = readable_lines(run, problem, &sweep, all);
        for (size_t first = 0; is_worth_a_chart(problem, &sweep) && first < lines.count;
             first += MOST_LINES) {
            const Grouping some = {lines.groups + first,
                                   .count = MIN(MOST_LINES, lines.count - first)};
            chart_sizes(charts, run, some, all);
        }
    }
}
