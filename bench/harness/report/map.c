#include "bench/harness/report/map.h"

#include "bench/harness/report/sweeps.h"
#include "bench/harness/report/views.h"

enum { MOST_COLUMNS = 9 }; /* that fit a phone; more go on another map */

/* As in plot.gp. Other cells are coloured by their value. */
enum { RATIO_CELL, TIMED_OUT_CELL, FAILED_CELL };

static bool is_usable(Span in_case) {
    return !in_case.begin->pool && winner_of(in_case);
}

/* A size that was timed in several shapes shows them all. Any other shape shows its first size. */
static bool is_on_the_map(Span problem, Span in_case) {
    bool is_first_of_its_shape = true;
    FOR_SPANS(other, first_case, is_usable(in_case) ? problem : (Span){0}) {
        if (!is_usable(other)) {
            continue;
        }
        if (same_text(other.begin->shape, in_case.begin->shape)) {
            is_first_of_its_shape &= other.begin >= in_case.begin;
        } else if (same_size(other.begin, in_case.begin)) {
            return true;
        }
    }
    return is_first_of_its_shape && is_usable(in_case);
}

/* Cases of one size stand together. */
static Sweep map_columns(Span problem) {
    Sweep columns = {0};
    FOR_SPANS(in_case, first_case, problem) {
        if (!is_on_the_map(problem, in_case)) {
            continue;
        }
        APPEND(columns.cases, columns.count, in_case);
        for (size_t place = columns.count - 1; place > 0; place--) {
            if (same_size(columns.cases[place - 1].begin, in_case.begin)) {
                memmove(columns.cases + place + 1, columns.cases + place,
                        (columns.count - 1 - place) * sizeof(Span));
                columns.cases[place] = in_case;
                break;
            }
        }
    }
    columns.count = columns.count > 1 ? columns.count : 0;
    return columns;
}

/* The variant's widest build on one thread, whether or not it was timed. NULL if it has none. */
static const Record *entry_of(Span in_case, const char *variant) {
    const Span builds = builds_named(in_case, variant);
    const Record *found = NULL;
    FOR_RECORDS(record, builds) {
        if (record->threads == 1 && !record->only_threads &&
            (!found || record->status == TIMED || found->status != TIMED)) {
            found = record;
        }
    }
    return found;
}

static bool has_timed_out(const Record *record) {
    return record && record->status == SKIPPED && (record->exceeds > 0 || record->predicted > 0);
}

/* Three or four letters, so that it fits a cell. */
static const char *short_ratio(double ratio) {
    return ratio < 9.95    ? arena_printf("%.1f", ratio)
           : ratio < 999.5 ? arena_printf("%.0f", ratio)
           : ratio < 9950  ? arena_printf("%.1fk", ratio / 1e3)
           : ratio < 1e6   ? arena_printf("%.0fk", ratio / 1e3)
                           : arena_printf("%.0fM", ratio / 1e6);
}

static void plot_column(Plot *plot, Span in_case, const Names *variants, bool names_size) {
    const Record *best = NULL;
    FOR_RECORDS(record, in_case) {
        best = is_serial(record) ? faster_of(best, record) : best;
    }
    plot_line(plot, names_size ? case_text(in_case.begin) : in_case.begin->shape);
    for (size_t row = 0; best && row < variants->count; row++) {
        const Record *const record = entry_of(in_case, variants->items[row]);
        const char *const name = variants->items[row];
        if (record && record->status == TIMED) {
            const double ratio = record == best ? 1 : fmax(speedup_over(record, best).value, 1);
            plot_cell(plot, name, row, ratio, RATIO_CELL, short_ratio(ratio));
        } else if (has_timed_out(record)) {
            plot_cell(plot, name, row, 1, TIMED_OUT_CELL, "out");
        } else {
            plot_cell(plot, name, row, 1, FAILED_CELL,
                      record && record->status == FAILED ? "fail" : "–");
        }
    }
}

static const char *map_finding(const Span *cases, size_t count) {
    Names winners = {0};
    FOR_EACH(in_case, cases, count) {
        names_add_once(&winners, winner_of(*in_case)->variant);
    }
    return winners.count == 1
               ? arena_printf("nothing beats %s on these %zu inputs", winners.items[0], count)
               : arena_printf("these %zu inputs have %zu different winners", count, winners.count);
}

void chart_map(ChartSet *charts, Span problem) {
    const Sweep columns = map_columns(problem);
    Names variants = {0};
    bool has_sizes = false;
    FOR_EACH(in_case, columns.cases, columns.count) {
        has_sizes |= !same_size(in_case->begin, columns.cases[0].begin);
        FOR_RECORDS(record, *in_case) {
            if (entry_of(*in_case, record->variant)) {
                names_add_once(&variants, record->variant);
            }
        }
    }
    const size_t maps = variants.count > 1 ? (columns.count + MOST_COLUMNS - 1) / MOST_COLUMNS : 0;
    for (size_t map = 0; map < maps; map++) {
        const size_t first = map * columns.count / maps;
        const size_t count = (map + 1) * columns.count / maps - first;
        Plot plot = {problem.begin->problem, "map", "map",
                     .x_label =
                         "time over the best in its column; out: over the time limit; –: not run"};
        FOR_EACH(in_case, columns.cases + first, count) {
            plot_column(&plot, *in_case, &variants, has_sizes);
        }
        chart_set_add(
            charts, &plot, map_finding(columns.cases + first, count),
            has_sizes ? "one thread"
                      : arena_printf("size %s, one thread", size_label(columns.cases[0].begin)));
    }
}

/* Over its base, on one thread. NAN where that is unknown. */
static double gain_in(Span in_case, const char *variant) {
    const Record *const record = entry_of(in_case, variant);
    const Record *const base = record ? entry_of(in_case, record->builds_on) : NULL;
    if (!base || record->status != TIMED) {
        return NAN;
    }
    return base->status == TIMED ? speedup_over(base, record).value
           : has_timed_out(base) ? INFINITY
                                 : NAN;
}

static bool gains_only_elsewhere(Span problem, const char *variant) {
    const Sweep columns =
        gain_in(first_case(problem), variant) < 1.05 ? map_columns(problem) : (Sweep){0};
    FOR_EACH(in_case, columns.cases, columns.count) {
        if (gain_in(*in_case, variant) > 1.5) {
            return true;
        }
    }
    return false;
}

bool is_for_other_inputs(Span problem, const char *variant) {
    const Span first = first_case(problem);
    return gains_only_elsewhere(problem, variant) ||
           (gain_in(first, variant) < 1.05 &&
            gains_only_elsewhere(problem, entry_of(first, variant)->builds_on));
}
